// What clients do. Each step states what it should leave in the books, which makes the stories their model.
import { importStatement } from './banking';
import { BILLING, EVERYDAY_BILLING } from './billing';
import { payByCard } from './checkout';
import { moveIn } from './moving-in';
import { correctRate, inviteAndRemove } from './office';
import { billOnSchedule } from './schedules';
import { WALLETS } from './wallets';

export const EVERY_STORY = [
  ...BILLING,
  ...WALLETS,
  ...[importStatement, billOnSchedule, moveIn, payByCard, correctRate, inviteAndRemove],
];

/** As in real books, most of the traffic is billing, paying and trading. */
export const USUAL_MIX = [...EVERY_STORY, ...Array.from({ length: 3 }, () => [...EVERYDAY_BILLING, ...WALLETS]).flat()];
