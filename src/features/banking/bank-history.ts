// A stated balance, less all stored lines up to its day, is what the account held before those lines: its offset.
// Statements with nothing missing between them give the same offset, and a gap shows as a change in it.
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { addDays, type Day, latest } from '../../platform/values/dates';
import { IS_BANKS_MONEY } from './bank-line.entity';
import { BankStatement } from './bank-statement.entity';

export interface Gap {
  from: Day;
  through: Day;
  /** By how much the bank's balance changed beyond the stored lines. */
  missing: bigint;
}

/** Statements with nothing missing between them. */
interface Stretch {
  openingOn: Day;
  closingOn: Day;
  /** How many balances give each offset. One that was stated in the middle of a day gives a wrong one. */
  votes: Map<bigint, number>;
  closingBalance: bigint | null;
}

interface RunningTotal {
  day: Day;
  total: bigint;
}

/** What a bank account's statements and lines say of its balance. */
export class BankHistory {
  private readonly stretches: Stretch[] = [];

  private constructor(
    private readonly totals: RunningTotal[],
    statements: BankStatement[],
  ) {
    for (const statement of statements) this.add(statement);
  }

  static async load(transaction: Transaction, id: string): Promise<BankHistory> {
    const [totals, statements] = await Promise.all([
      transaction.query<{ day: Day; total: string }>(
        `SELECT booked_on AS day, (sum(sum(amount)) OVER (ORDER BY booked_on))::text AS total FROM bank_lines AS item
         WHERE tenant_id = $1 AND bank_account_id = $2 AND ${IS_BANKS_MONEY} GROUP BY booked_on ORDER BY booked_on`,
        [transaction.tenantId, id],
      ),
      transaction
        .select(BankStatement)
        .andWhere('item.bank_account_id = :id AND NOT item.is_withdrawn', { id })
        .orderBy({ 'item.opening_on': 'ASC', 'item.closing_on': 'ASC', 'item.id': 'ASC' })
        .getMany(),
    ]);
    return new BankHistory(
      totals.map(({ day, total }) => ({ day, total: BigInt(total) })),
      statements,
    );
  }

  /** The last day of which a line or a stated balance tells. */
  get lastDay(): Day | undefined {
    const [stated, booked] = [this.stretches.at(-1)?.closingOn, this.totals.at(-1)?.day];
    return stated ? latest(stated, booked) : booked;
  }

  /** The sum of the stored lines up to the end of this day. */
  totalThrough(day: Day): bigint {
    let [low, high] = [0, this.totals.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (present(this.totals[middle]).day <= day) low = middle + 1;
      else high = middle;
    }
    return this.totals[low - 1]?.total ?? 0n;
  }

  /** At the end of this day. Undefined if no statement has stated a balance. */
  balanceOn(day: Day): bigint | undefined {
    const stretch = this.stretches.findLast(({ openingOn }) => openingOn <= day) ?? this.stretches[0];
    return stretch && offsetOf(stretch) + this.totalThrough(day);
  }

  gaps(): Gap[] {
    return this.stretches.slice(1).map((next, index) => {
      const previous = present(this.stretches[index]);
      const missing = offsetOf(next) - offsetOf(previous);
      if (previous.closingOn < next.openingOn) {
        return { from: addDays(previous.closingOn, 1), through: next.openingOn, missing };
      }
      // The two meet or overlap, so they disagree about these days.
      return { from: next.openingOn, through: latest(previous.closingOn, addDays(next.openingOn, 1)), missing };
    });
  }

  private add({ openingOn, openingBalance, closingOn, closingBalance, total }: BankStatement): void {
    const offsets: bigint[] = [];
    const opening = openingBalance ?? (closingBalance === null ? null : closingBalance - total);
    if (closingBalance !== null) offsets.push(closingBalance - this.totalThrough(closingOn));
    if (opening === null) return;
    offsets.push(opening - this.totalThrough(openingOn));

    let stretch = this.stretches.at(-1);
    const votes = stretch?.votes;
    const continuesItsDay = stretch?.closingBalance === opening && openingOn < stretch.closingOn;
    if (!stretch || !(continuesItsDay || offsets.some((offset) => votes?.has(offset)))) {
      stretch = { openingOn, closingOn, votes: new Map(), closingBalance };
      this.stretches.push(stretch);
    }
    for (const offset of offsets) stretch.votes.set(offset, (stretch.votes.get(offset) ?? 0) + 1);
    if (closingOn >= stretch.closingOn) Object.assign(stretch, { closingOn, closingBalance });
  }
}

function offsetOf({ votes }: Stretch): bigint {
  return [...votes].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}
