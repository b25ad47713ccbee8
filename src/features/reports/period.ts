import type { Currency } from '../../platform/values/currency';
import { addDays, type Day } from '../../platform/values/dates';
import { BadInputError } from '../../platform/values/errors';

/** What a report over time covers. Both days are included. */
export interface Period {
  currency: Currency;
  from: Day;
  through: Day;
}

export type Interval = 'DAY' | 'WEEK' | 'MONTH';

/** Its days, weeks or months. The first and last are cut to the period. */
export function split(period: Period, interval: Interval, limit: number): Period[] {
  const parts: Period[] = [];
  for (let { from } = period; parts.length < limit;) {
    const last = addDays(from, daysLeftIn(interval, new Date(from)));
    // Not compared as text, since the last week of 9999 ends in a year of five digits.
    if (Date.parse(last) >= Date.parse(period.through)) return [...parts, { ...period, from }];
    parts.push({ ...period, from, through: last });
    from = addDays(last, 1);
  }
  throw new BadInputError(
    `${period.from} to ${period.through} is more than ${limit} ${interval.toLowerCase()}s. Ask for a shorter range or a longer interval.`,
  );
}

/** How many days of its week or month follow this one. Weeks end on Sunday. */
function daysLeftIn(interval: Interval, date: Date): number {
  switch (interval) {
    case 'DAY':
      return 0;
    case 'WEEK':
      return (7 - date.getUTCDay()) % 7;
    case 'MONTH':
      return new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate() - date.getUTCDate();
  }
}

/** The same days of an earlier year. A period that ends with February does so there too. */
export function yearsEarlier(period: Period, years: number): Period {
  const earlier = (day: Day, daysLater: number): Day => {
    const date = new Date(day);
    date.setUTCDate(date.getUTCDate() + daysLater);
    date.setUTCFullYear(date.getUTCFullYear() - years);
    return date.toISOString().slice(0, 10) as Day;
  };
  const [from, through] = [earlier(period.from, 0), addDays(earlier(period.through, 1), -1)];
  return { ...period, from: from < through ? from : through, through };
}
