import type { Extract } from '../../platform/exports/extract';
import { type Day, latest, parseDay } from '../../platform/values/dates';

/** Both are included. */
export interface Days {
  from: Day;
  through: Day;
}

export const FIRST_DAY = parseDay('1900-01-01');

/** Left open, it runs from before the first entry, and through today. */
export function periodOf({ options, today }: Extract): Days {
  return { from: options.from ?? FIRST_DAY, through: options.through ?? latest(today, options.from) };
}
