// A day is "YYYY-MM-DD" in the tenant's time zone. It is handled as UTC, so that the viewer's zone cannot move it.
import { financialYearOf } from '../../../src/platform/values/financial-year';

const DAY_MS = 86_400_000;

export function todayIn(timeZone: string): string {
  const parts = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' })
    .formatToParts()
    .map(({ type, value }) => [type, value] as const);
  const { year = '', month = '', day = '' } = Object.fromEntries(parts);
  return `${year}-${month}-${day}`;
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function startOfMonth(day: string, monthsBack = 0): string {
  const date = new Date(`${day.slice(0, 7)}-01`);
  date.setUTCMonth(date.getUTCMonth() - monthsBack);
  return date.toISOString().slice(0, 10);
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
