// How each filter of the journal finds its transactions by index. The row `item` is a transaction, or a row of another
// table that stands for one by its `tenant_id`, `sequence` and `effective_on`.
import { equalsInOrder, plannedApart, unindexedText } from '../../platform/database/planner';
import type { IndexRange, ListIndex } from '../../platform/lists/index-choice';
import { matchesByDay } from '../../platform/lists/indexes';
import { allOf, type Parameter } from '../../platform/lists/keyset';
import { CURRENCIES, type Currency } from '../../platform/values/currency';
import { type AccountColumn, BY_DATE, stretchOf } from './ledger-entry.entity';
import { digestsOf } from './metadata-values';

export const DAY = 'item.effective_on';

const OWN_ENTRIES = 'ledger_entries WHERE tenant_id = :tenantId AND transaction_sequence = item.sequence';

/** What all the filters of one query share. */
export interface Scope {
  parameter: Parameter;
  /** The condition on `item`'s day. */
  inPeriod: string;
  hasPeriod: boolean;
  /** The index of all transactions by day. */
  byDay: ListIndex;
}

interface Way {
  indexes: ListIndex[];
  /** A FROM item with each match once. */
  countedIn?: string;
}

export interface Finder extends Way {
  /** Whether `item` matches. */
  condition: string;
  /** A query with a row or more for each match, to tell a rare filter from a common one. */
  matches: string;
  /** True if what its indexes find must still meet the condition. */
  findsOthersToo?: boolean;
}

export function byExternalId({ parameter }: Scope, externalId: string): Way {
  const source = plannedApart(`
    SELECT * FROM ledger_transactions WHERE tenant_id = :tenantId AND id = (
      SELECT transaction_id FROM transaction_external_ids WHERE tenant_id = :tenantId AND external_id = ${parameter(externalId)}
    )`);
  return { countedIn: source, indexes: [() => ({ inOrder: [{ source, where: 'true', columns: [] }] })] };
}

/** One top-level value of the metadata. */
export function byValue({ parameter, inPeriod }: Scope, name: string, value: unknown): Finder {
  const digest = digestsOf(`CAST(${parameter(JSON.stringify({ [name]: value }))} AS jsonb)`);
  const rows = `transaction_metadata_values WHERE tenant_id = :tenantId AND digest = (${digest})`;
  const source = `(SELECT tenant_id, transaction_sequence AS sequence, effective_on FROM ${rows})`;
  return {
    condition: `(SELECT true FROM ${rows} AND effective_on = ${DAY} AND transaction_sequence = item.sequence)`,
    matches: `SELECT FROM ${source} AS item WHERE ${inPeriod}`,
    countedIn: source,
    indexes: [
      matchesByDay(DAY, {
        source,
        where: inPeriod,
        columns: [DAY],
        placeOf: (day, key) => [
          [DAY, 'item.sequence'],
          [day, key],
        ],
      }),
    ],
  };
}

/** The indexes of entries want a currency, so each is tried. */
export function byAccount(
  { parameter, inPeriod, hasPeriod }: Scope,
  column: AccountColumn,
  accountCode: string,
): Finder {
  const code = parameter(accountCode);
  const parts = `unnest(CAST(${parameter(CURRENCIES)} AS identifier[])) AS part (currency)`;
  const source = '(SELECT *, transaction_sequence AS sequence FROM ledger_entries WHERE tenant_id = :tenantId)';
  const entries = { source, parts, hasRepeats: true };

  const inPostingOrder = {
    ...entries,
    where: `${equalsInOrder(`item.${column}`, code)} AND item.currency = part.currency`,
    columns: [`item.${column}`],
  };
  const inDateOrder = {
    ...entries,
    where: allOf(`item.${column} = ${code} AND item.currency = part.currency`, BY_DATE, inPeriod),
    columns: [DAY, 'item.stretch'],
  };
  const byDate = matchesByDay(DAY, {
    ...inDateOrder,
    placeOf: (day, key) => [inDateOrder.columns, [day, `(SELECT ${stretchOf(`CAST(${key} AS bigint)`)})`]],
  });

  const { where, columns } = hasPeriod ? inDateOrder : inPostingOrder;
  const inCurrency = `SELECT sequence, effective_on FROM ${source} AS item WHERE ${where} ORDER BY ${columns.join(', ')}`;
  const all = `${parts}, LATERAL ${plannedApart(inCurrency)} AS item`;
  return {
    condition: `(SELECT true FROM ${OWN_ENTRIES} AND ${unindexedText(column)} = ${code} LIMIT 1)`,
    matches: `SELECT FROM ${all}`,
    countedIn: `(SELECT DISTINCT ON (sequence) CAST(:tenantId AS text) AS tenant_id, sequence, effective_on FROM ${all})`,
    indexes: [(search) => (hasPeriod || search.sortedBy ? byDate(search) : { inOrder: [inPostingOrder] })],
  };
}

/** Finds a currency's transactions by each top-level account's entries in it. */
export function byCurrency({ parameter, hasPeriod, byDay }: Scope, wanted: Currency, isAlone: boolean): Finder {
  const currency = parameter(wanted);
  function sequences(ending: (column: AccountColumn) => string): string {
    const entriesBy = (column: AccountColumn): string => `(
      SELECT DISTINCT ${column}, transaction_sequence AS sequence FROM ledger_entries
      WHERE ${equalsInOrder(column, 'accounts.code')} AND currency = ${currency} AND tenant_id = :tenantId ${ending(column)}
    )`;
    return `accounts, LATERAL ${plannedApart(`${entriesBy('account_code')} UNION ALL ${entriesBy('parent_code')}`)} AS entry
      WHERE accounts.tenant_id = :tenantId AND accounts.parent_code IS NULL`;
  }
  const range = (sql: string): IndexRange => ({
    parts: `${plannedApart(sql)} AS part`,
    where: 'item.sequence = part.sequence',
    columns: [],
  });
  const all = `SELECT sequence FROM ${sequences((column) => `ORDER BY ${column}, transaction_sequence`)}`;

  const byEntries: ListIndex = ({ sortedBy, keyset }) => {
    const matches = { ...range(all), hasRepeats: true };
    if (sortedBy || hasPeriod || !isAlone) return { matches };
    const firstOfEach = sequences(
      (column) =>
        `AND ${keyset.within(['transaction_sequence'])} ${keyset.orderBy([column, 'transaction_sequence'])} ${keyset.limit}`,
    );
    const first = `SELECT DISTINCT sequence FROM ${firstOfEach} ${keyset.orderBy(['sequence'])} ${keyset.limit}`;
    return { matches, inOrder: [range(first)] };
  };
  return {
    condition: `EXISTS (SELECT FROM ${OWN_ENTRIES} AND ${unindexedText('currency')} = ${currency})`,
    matches: all,
    findsOthersToo: true,
    indexes: [byEntries, byDay],
  };
}
