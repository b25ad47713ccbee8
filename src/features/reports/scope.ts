import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';

/** Which money a report covers: that in `currency`, or all of it, translated into `currency`, the tenant's. */
export interface Scope {
  currency: Currency;
  isConsolidated: boolean;
}

/** For a report of one day. */
export interface DayScope extends Scope {
  /** Null: everything. A consolidated report always has one. */
  asOf: Day | null;
  /** `asOf`, or else today. */
  day: Day;
}

/** Both days are included. Without `from`, it begins with the books. */
export interface Span {
  from?: Day;
  through: Day;
}

export function isWithin({ from, through }: Span, day: Day): boolean {
  return day <= through && (!from || day >= from);
}
