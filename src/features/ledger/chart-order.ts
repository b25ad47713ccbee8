interface Numbered {
  code: string;
  number: string | null;
}

const NUMBERS = new Intl.Collator('en', { numeric: true });

/** By the firm's own numbers, and then by code. Accounts without a number come last. */
export function inChartOrder<Row extends { account: Numbered }>(rows: readonly Row[]): Row[] {
  return [...rows].sort(
    ({ account: one }, { account: other }) =>
      Number(one.number === null) - Number(other.number === null) ||
      NUMBERS.compare(one.number ?? '', other.number ?? '') ||
      Number(one.code > other.code) - Number(one.code < other.code),
  );
}
