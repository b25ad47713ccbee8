// A day is "YYYY-MM-DD" in the tenant's time zone. It is handled as UTC, so that the viewer's zone cannot move it.
import { addDays as addToDay, addMonths, type Day, dayIn } from '../../../src/platform/values/dates';
import { financialYearOf } from '../../../src/platform/values/financial-year';

export function todayIn(timeZone: string): string {
  return dayIn(timeZone, new Date());
}

export function addDays(day: string, days: number): string {
  return addToDay(day as Day, days);
}

export function startOfMonth(day: string, monthsBack = 0): string {
  return addMonths(`${day.slice(0, 7)}-01` as Day, -monthsBack);
}

export function formatDay(day: string, options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
  return new Date(day).toLocaleDateString(undefined, { ...options, timeZone: 'UTC' });
}

export function formatDays(from: string, through: string): string {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
  return format.formatRange(new Date(from), new Date(through));
}

export function lastFinancialYear(today: string, startMonth: number): { from: string; through: string } {
  return financialYearOf(addDays(financialYearOf(today, startMonth).from, -1), startMonth);
}

/** In the viewer's time zone. */
export function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Why this is no day that the books could hold. A date field reads the year "26" as 0026. */
export function dateProblem(text: string): string | undefined {
  const isReal = /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
  if (!isReal) return 'Enter a complete date that exists.';
  return text < '1900' ? 'Enter all four digits of a year from 1900 on.' : undefined;
}
