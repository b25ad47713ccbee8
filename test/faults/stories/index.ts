// What clients do. Each step states what it should leave in the books, which makes the stories their model.
import { importStatement } from './banking';
import { BILLING, EVERYDAY_BILLING } from './billing';
import { payByCard } from './checkout';
import { moveIn } from './moving-in';
import { correctRate, inviteAndRemove } from './office';
import { billOnSchedule } from './schedules';

export const EVERY_STORY = [
  ...BILLING,
  ...[importStatement, billOnSchedule, moveIn, payByCard, correctRate, inviteAndRemove],
];

/** As in real books, most of the traffic is billing and paying. */
export const USUAL_MIX = [...EVERY_STORY, ...Array.from({ length: 5 }, () => EVERYDAY_BILLING).flat()];
