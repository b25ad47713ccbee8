// A posting is an entry on a bank account's ledger account, in its currency.
import { forEachWanted, plannedApart, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { getOrCreate, indexBy, pluck, present } from '../../../platform/values/collections';
import type { Day } from '../../../platform/values/dates';
import { Movement, type MovementKind } from '../../invoices/movement.entity';
import type { LedgerEntry } from '../../ledger/ledger-entry.entity';

type Entry = Pick<LedgerEntry, 'transactionSequence' | 'amount' | 'effectiveOn'>;

/** What a posting's transaction was. */
export interface Source {
  description: string;
  /** Null, like the payment and the customer, for a journal entry. */
  kind: MovementKind | null;
  paymentId: string | null;
  customerId: string | null;
  /** The same for a posting, for what undoes it, and for what is entered in its place. */
  family: string;
}

export type Posting<Row extends Entry = Readonly<LedgerEntry>> = Row & Source;

// A transaction's movements draw their ids just before it does, so they lie between its id and the previous one's.
const SOURCES = `
  WITH spans AS MATERIALIZED (
    SELECT own.*, '${Movement.idPrefix}_' || split_part(own.id, '_', 2) AS high,
      '${Movement.idPrefix}_' || coalesce((
        SELECT split_part(id, '_', 2) FROM ledger_transactions WHERE tenant_id = $1 AND sequence = own.previous
      ), '') AS low
    FROM ${forEachWanted(
      '$2::bigint[]',
      `SELECT sequence, sequence - 1 AS previous, id, description, reverses_id FROM ledger_transactions
       WHERE tenant_id = $1 AND sequence = wanted`,
    )} AS own
  )
  SELECT sequence, description, kind, payment_id AS "paymentId", customer_id AS "customerId",
    coalesce(
      CASE WHEN kind IN ('REFUND', 'REFUND_FAILURE', 'REFUND_MOVED') THEN document_id END,
      (SELECT coalesce('payment ' || external_id, id) FROM payments WHERE tenant_id = $1 AND id = moved.payment_id),
      reverses_id, spans.id
    ) AS family
  FROM spans LEFT JOIN LATERAL ${plannedApart(`
    SELECT kind, payment_id, customer_id, document_id FROM movements
    WHERE tenant_id = $1 AND id > spans.low AND id < spans.high ORDER BY id LIMIT 1`)} AS moved ON true`;

export async function withSources<Row extends Entry>(
  transaction: Transaction,
  entries: Row[],
): Promise<Posting<Row>[]> {
  if (entries.length === 0) return [];
  const sequences = [...new Set(pluck(entries, 'transactionSequence'))];
  const rows = await queryWithGenericPlan<Source & { sequence: bigint }>(transaction, SOURCES, [
    transaction.tenantId,
    sequences,
  ]);
  const sources = indexBy(rows, ({ sequence }) => sequence);
  return entries.map((entry) => {
    const { sequence, ...source } = present(sources.get(entry.transactionSequence));
    return { ...entry, ...source };
  });
}

/**
 * Of these unmatched postings, leaves out each two that undo one another, such as a payment that was entered by mistake
 * and its reversal. The bank never saw those, so no line will come for them.
 */
export function withoutCancelled<Row extends Posting<Entry>>(postings: Row[]): Row[] {
  // A correction undoes each posting on its own day, so those pairs go first.
  const afterSameDay = withoutPairs(postings, ({ effectiveOn }) => effectiveOn);
  return withoutPairs(afterSameDay, () => undefined);
}

function withoutPairs<Row extends Posting<Entry>>(postings: Row[], dayOf: (posting: Row) => Day | undefined): Row[] {
  const waiting = new Map<string, Row[]>();
  const paired = new Set<Row>();
  for (const posting of postings) {
    const keyOf = (amount: bigint): string => [amount, dayOf(posting), posting.family].join();
    const opposite = waiting.get(keyOf(-posting.amount))?.shift();
    if (opposite) paired.add(opposite).add(posting);
    else getOrCreate(waiting, keyOf(posting.amount), () => []).push(posting);
  }
  return postings.filter((posting) => !paired.has(posting));
}
