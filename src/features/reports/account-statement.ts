import { queryWithGenericPlan, unindexedNumber } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { PageRequest } from '../../platform/lists/page';
import { countOfQuery } from '../../platform/lists/queries';
import { present } from '../../platform/values/collections';
import { addDays } from '../../platform/values/dates';
import type { Account } from '../ledger/account.entity';
import { netDebits } from '../ledger/balances';
import { accountColumnOf, onNormalSide } from '../ledger/chart';
import { BY_DATE, LedgerEntry, stretchOf } from '../ledger/ledger-entry.entity';
import type { Period } from './period';
import { type LineRange, readStatement, type Statement, type StatementSource } from './statement';

export interface AccountLine {
  entry: LedgerEntry;
}

/** An account's entries by effective date. Balances are positive on its normal side. */
export function accountStatement(
  transaction: Transaction,
  account: Account,
  period: Period,
  request: PageRequest,
): Promise<Statement<AccountLine>> {
  const { currency, from, through } = period;
  const source: StatementSource<AccountLine> = {
    id: account.id,
    positionTypes: ['date', 'bigint', 'integer'],
    positionOf: ({ entry }) => [entry.effectiveOn, entry.transactionSequence, entry.line],
    changeOf: ({ entry }) => onNormalSide(account, entry.amount),

    async balances() {
      const [opening, closing] = await netDebits(
        transaction,
        [addDays(from, -1), through].map((asOf) => ({ accountCode: account.code, currency, asOf })),
      );
      return { opening: onNormalSide(account, present(opening)), closing: onNormalSide(account, present(closing)) };
    },

    lines: async (range) => (await entriesByDate(transaction, account, period, range)).map((entry) => ({ entry })),

    count: (lastSequence) =>
      countOfQuery(transaction, [
        `SELECT FROM ${entriesOf(account)}
           AND effective_on BETWEEN $4 AND $5 AND ${BY_DATE} AND ${unindexedNumber('transaction_sequence')} <= $6`,
        [transaction.tenantId, account.code, currency, from, through, lastSequence],
      ]),

    async hasChangedSince(lastSequence) {
      const rows = await queryWithGenericPlan(
        transaction,
        `SELECT FROM ${entriesOf(account)}
           AND transaction_sequence > $4 AND ${unindexedNumber('effective_on')} <= $5 ORDER BY transaction_sequence LIMIT 1`,
        [transaction.tenantId, account.code, currency, lastSequence, through],
      );
      return rows.length > 0;
    },
  };
  return readStatement(transaction, source, period, request);
}

/** A table and a condition: tenant $1's entries of this account, whose code is $2, in currency $3. */
function entriesOf(account: Account): string {
  return `ledger_entries WHERE ${accountColumnOf(account)} = $2 AND currency = $3 AND tenant_id = $1`;
}

/** A position is an entry's day, transaction sequence and line. */
export async function entriesByDate(
  transaction: Transaction,
  account: Account,
  { currency, from, through }: Period,
  { start, isBackwards, lastSequence, limit }: LineRange,
): Promise<LedgerEntry[]> {
  const table = transaction.table(LedgerEntry);
  const [beyond, upTo, way] = isBackwards ? ['<=', '>=', 'DESC'] : ['>=', '<=', 'ASC'];
  const edge = isBackwards ? [through, lastSequence + 1n, 0] : [from, 0, 0];
  const rows = await queryWithGenericPlan<object>(
    transaction,
    // The index does not order the entries of one stretch, so the last stretch is read whole.
    `SELECT ${table.selection} FROM (
           SELECT * FROM ${entriesOf(account)}
             AND (effective_on, stretch) ${beyond} ($4, ${stretchOf('$5::bigint')}) AND effective_on ${upTo} $7
             AND ${BY_DATE} AND stretch <= ${stretchOf('$8::bigint')}
             AND (${unindexedNumber('effective_on')}, transaction_sequence, line) ${beyond} ($4, $5, $6) AND transaction_sequence <= $8
           ORDER BY effective_on ${way}, stretch ${way} FETCH FIRST $9 ROWS WITH TIES
         ) AS item ORDER BY effective_on ${way}, transaction_sequence ${way}, line ${way} LIMIT $9`,
    [
      transaction.tenantId,
      account.code,
      currency,
      ...(start ?? edge),
      isBackwards ? from : through,
      lastSequence,
      limit,
    ],
  );
  return rows.map((row) => table.hydrate(row));
}
