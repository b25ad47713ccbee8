/** The first and last day of the year that begins in this month, from 1 to 12, and has this day. */
export function financialYearOf<Day extends string>(day: Day, startMonth: number): { from: Day; through: Day } {
  const year = Number(day.slice(0, 4)) - (Number(day.slice(5, 7)) < startMonth ? 1 : 0);
  const dayAt = (utcMs: number): Day => new Date(utcMs).toISOString().slice(0, 10) as Day;
  return { from: dayAt(Date.UTC(year, startMonth - 1, 1)), through: dayAt(Date.UTC(year + 1, startMonth - 1, 0)) };
}
