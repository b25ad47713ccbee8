// What clients do. Each step states what it should leave in the books, which makes the stories their model.
import { bookByRule, importStatement, setLineAside } from './banking';
import { BILLING, EVERYDAY_BILLING } from './billing';
import { IN_BULK } from './bulk';
import { payByCard } from './checkout';
import { moveIn } from './moving-in';
import { correctRate, inviteAndRemove, putAccountAway, putCustomerAway } from './office';
import { billOnSchedule, changeSchedule } from './schedules';
import { WALLETS } from './wallets';

export const EVERY_STORY = [
  ...BILLING,
  ...WALLETS,
  ...IN_BULK,
  ...[importStatement, bookByRule, setLineAside, billOnSchedule, changeSchedule, moveIn, payByCard],
  ...[correctRate, inviteAndRemove, putCustomerAway, putAccountAway],
];

/** As in real books, most of the traffic is billing, paying and trading. */
export const USUAL_MIX = [...EVERY_STORY, ...Array.from({ length: 3 }, () => [...EVERYDAY_BILLING, ...WALLETS]).flat()];
