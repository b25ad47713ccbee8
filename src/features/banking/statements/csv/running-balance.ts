// A column with the balance after each line shows that no line is missing or misread, and gives the opening balance.
import { groupBy } from '../../../../platform/values/collections';
import { sum } from '../../../../platform/values/decimal';
import type { StatementLine } from '../statement';

export interface Entry {
  /** The other two have a balance and no amount. They are checked like lines, and then left out. */
  kind: 'line' | 'checkpoint' | 'notice';
  lineNumber: number;
  line: StatementLine;
  balance: bigint | undefined;
}

/** It may add up, and still not tell the opening balance. */
export type BalanceCheck = { opening: bigint | undefined } | { brokenAt: Entry; expected: bigint };

/** At least one entry has a balance. */
export function checkRunningBalance(entries: readonly Entry[]): BalanceCheck {
  const likely = oldestFirst(entries);
  const inOrder = follow(likely);
  if ('opening' in inOrder) {
    const other = likely[0]?.line.bookedOn === likely.at(-1)?.line.bookedOn ? reversed(likely) : inOrder;
    return 'opening' in other && other.opening !== inOrder.opening ? { opening: undefined } : inOrder;
  }
  for (const attempt of [reversed, inAnyOrder, byDay]) {
    const check = attempt(likely);
    if (check && 'opening' in check) return check;
  }
  return inOrder;
}

export function isNewestFirst(entries: readonly Entry[]): boolean {
  return (entries[0]?.line.bookedOn ?? '') > (entries.at(-1)?.line.bookedOn ?? '');
}

export function oldestFirst(entries: readonly Entry[]): readonly Entry[] {
  return isNewestFirst(entries) ? entries.toReversed() : entries;
}

function follow(entries: readonly Entry[]): BalanceCheck {
  let opening: bigint | undefined;
  let total = 0n;
  for (const entry of entries) {
    total += entry.line.amount;
    if (entry.balance === undefined) continue;
    opening ??= entry.balance - total;
    if (opening + total !== entry.balance) return { brokenAt: entry, expected: opening + total };
  }
  return { opening };
}

/** The dates do not show the order of one day's lines. */
function reversed(entries: readonly Entry[]): BalanceCheck {
  return follow(entries.toReversed());
}

/** For rows that were sorted: each balance but the last is the one before another line. */
function inAnyOrder(entries: readonly Entry[]): BalanceCheck | undefined {
  const unpaired = new Map<bigint, number>();
  function count(balance: bigint, change: number): void {
    const left = (unpaired.get(balance) ?? 0) + change;
    if (left === 0) unpaired.delete(balance);
    else unpaired.set(balance, left);
  }
  for (const { line, balance } of entries) {
    if (balance === undefined) return undefined;
    count(balance - line.amount, 1);
    count(balance, -1);
  }
  if (unpaired.size !== 2) return undefined;
  const opening = [...unpaired].find(([, left]) => left === 1)?.[0];
  return opening === undefined ? undefined : { opening };
}

/** Some banks give the balance at the end of the day, on any or all of its lines. */
function byDay(entries: readonly Entry[]): BalanceCheck | undefined {
  const days: Entry[] = [];
  for (const ofDay of groupBy(entries, ({ line }) => line.bookedOn).values()) {
    const [stated, ...others] = ofDay.filter(({ balance }) => balance !== undefined);
    if (!stated || others.some(({ balance }) => balance !== stated.balance)) return undefined;
    days.push({ ...stated, line: { ...stated.line, amount: sum(ofDay, ({ line }) => line.amount) } });
  }
  return days.length > 1 ? follow(days) : undefined;
}
