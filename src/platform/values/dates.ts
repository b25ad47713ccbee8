import { getOrCreate } from './collections';
import { BadInputError, quote } from './errors';

/** A calendar day, YYYY-MM-DD. Days compare as strings. */
export type Day = string & { readonly brand: 'Day' };

export type Clock = () => Date;

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function parseDay(text: string): Day {
  const day = text.trim();
  const time = /^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) : NaN;
  // Date.parse rolls 30 February over into March, so the round trip has to match.
  if (Number.isNaN(time) || dayAt(time) !== day || day < '1900') {
    throw new BadInputError(`${quote(text)} is not a date. Write a real day from 1900 on as YYYY-MM-DD, with no time.`);
  }
  return day as Day;
}

export function addDays(day: Day, days: number): Day {
  return dayAt(Date.parse(day) + days * DAY_MS);
}

/** The same day of the month, or the last of a month that has no such day. */
export function addMonths(day: Day, months: number): Day {
  const date = new Date(day);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  return dayAt(Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)));
}

export function daysApart(first: Day, second: Day): number {
  return Math.abs(Date.parse(first) - Date.parse(second)) / DAY_MS;
}

export function latest(first: Day, ...others: (Day | null | undefined)[]): Day {
  return others.reduce<Day>((result, day) => (day && day > result ? day : result), first);
}

function dayAt(utcMs: number): Day {
  return new Date(utcMs).toISOString().slice(0, 10) as Day;
}

interface Zone {
  formatter: Intl.DateTimeFormat;
  second?: number;
  day?: Day;
}

// Building a formatter costs far more than using one, and there are only a few hundred zones.
const zones = new Map<string, Zone>();

/** A busy server asks about the same second thousands of times, so each zone keeps its last answer. */
export function dayIn(timeZone: string, instant: Date): Day {
  const format = { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' } as const;
  const zone = getOrCreate(zones, timeZone, (): Zone => ({ formatter: new Intl.DateTimeFormat('en-US', format) }));
  const second = Math.floor(instant.getTime() / 1_000);
  if (zone.day && zone.second === second) return zone.day;
  const parts = zone.formatter.formatToParts(instant);
  zone.second = second;
  zone.day = ['year', 'month', 'day'].map((type) => parts.find((part) => part.type === type)?.value).join('-') as Day;
  return zone.day;
}

/** When a day begins in a time zone, and when the next one does. */
export function boundsOfDay(timeZone: string, day: Day): { start: Date; end: Date } {
  // Intl only turns instants into days, so the second is found by halving.
  function firstWhen(isReached: (dayThen: Day) => boolean): Date {
    let [early, late] = [Date.parse(day) - DAY_MS, Date.parse(day) + 2 * DAY_MS];
    while (late - early > 1_000) {
      const middle = early + Math.floor((late - early) / 2_000) * 1_000;
      if (isReached(dayIn(timeZone, new Date(middle)))) late = middle;
      else early = middle;
    }
    return new Date(late);
  }
  return { start: firstWhen((then) => then >= day), end: firstWhen((then) => then > day) };
}

/** Intl knows abbreviations, but takes BST for Bangladesh, and EST and offsets for places without summer time. */
export function isAbbreviationOrOffset(timeZone: string): boolean {
  return /^((?!UTC|GMT)[A-Z]{3}$|[-+−])/i.test(timeZone.trim());
}

/** Accepts an IANA name in any letter case. */
export function parseTimeZone(text: string): string {
  const name = text.trim();
  if (isAbbreviationOrOffset(name)) {
    throw new BadInputError(`${quote(name)} is an abbreviation or an offset. Name a place, such as "Europe/London".`);
  }
  try {
    const canonical = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
    // Intl also swaps current names for older ones (Asia/Kolkata for Asia/Calcutta). Keep the caller's then.
    return canonical.toLowerCase() === name.toLowerCase() ? canonical : name;
  } catch {
    throw new BadInputError(`${quote(name)} is not an IANA time zone, such as "Europe/Paris".`);
  }
}
