import type { Currency } from '../values/currency';
import type { Day } from '../values/dates';

/** What a report over time covers. Both days are included. */
export interface Period {
  currency: Currency;
  from: Day;
  through: Day;
}
