import { isStaff, type Principal } from '../../platform/access/principal';
import { lastDayOfPage, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { PageRequest } from '../../platform/lists/page';
import { countOfQuery } from '../../platform/lists/queries';
import { present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import type { MovementKind } from '../invoices/movement.entity';
import { balancesAround, movementsSeenBy, THEIR_MOVEMENTS } from './customer-history';
import type { Period } from './period';
import { readStatement, type Statement, type StatementSource } from './statement';

/** Applying credit to an invoice, or taking it back, leaves what the customer owes overall as it was. */
export type CustomerLineKind = Exclude<MovementKind, 'ALLOCATION' | 'UNALLOCATION' | 'REFUND_TO_RECOVER'>;

/** One transaction's movements of one kind: a payment over three invoices is one line. */
export interface CustomerLine {
  kind: CustomerLineKind;
  effectiveOn: Day;
  transactionSequence: bigint;
  /** Minor units, as digits. */
  amount: string;
  invoiceId: string | null;
  paymentId: string | null;
  documentId: string | null;
}

/** From the line at ($4, $5, $6) as far as the day $7. */
function linesQuery(movements: string, isBackwards: boolean): string {
  const shown = `${movements} AND transaction_sequence <= $8`;
  const lastDay = lastDayOfPage({
    rows: THEIR_MOVEMENTS,
    day: 'effective_on',
    countOn: (day) => `SELECT count(DISTINCT transaction_sequence) FROM ${shown} AND effective_on = ${day}`,
    from: '$4',
    through: '$7',
    limit: '$9',
    isBackwards,
  });
  const [beyond, upTo, way] = isBackwards ? ['<=', '>=', 'DESC'] : ['>=', '<=', 'ASC'];
  return `
    SELECT kind, effective_on AS "effectiveOn", transaction_sequence AS "transactionSequence",
      sum(due_change - credit_change) AS amount,
      CASE WHEN min(invoice_id) = max(invoice_id) THEN min(invoice_id) END AS "invoiceId",
      min(payment_id) AS "paymentId", min(document_id) AS "documentId"
    FROM ${shown} AND effective_on ${beyond} $4 AND effective_on ${upTo} ${lastDay} AND effective_on ${upTo} $7
      AND (effective_on, transaction_sequence, kind) ${beyond} ($4, $5, $6)
    GROUP BY effective_on, transaction_sequence, kind
    ORDER BY effective_on ${way}, transaction_sequence ${way}, kind ${way} LIMIT $9`;
}

function allLinesQuery(movements: string): string {
  return `
    SELECT FROM ${movements} AND effective_on BETWEEN $4 AND $5 AND transaction_sequence <= $6
    GROUP BY effective_on, transaction_sequence, kind`;
}

function postedLaterQuery(movements: string): string {
  return `SELECT FROM ${movements} AND transaction_sequence > $4 AND effective_on <= $5 ORDER BY effective_on DESC LIMIT 1`;
}

function lastSequenceQuery(movements: string): string {
  return `SELECT coalesce(max(transaction_sequence), 0) AS sequence FROM ${movements}`;
}

export function customerStatement(
  transaction: Transaction,
  principal: Principal,
  customerId: string,
  period: Period,
  request: PageRequest,
): Promise<Statement<CustomerLine>> {
  const { currency, from, through } = period;
  const whose = [transaction.tenantId, customerId, currency];
  const movements = movementsSeenBy(principal);

  const source: StatementSource<CustomerLine> = {
    // The two have different balances, so neither takes the other's cursors.
    id: isStaff(principal) ? customerId : `${customerId}/own`,
    positionTypes: ['date', 'bigint', 'text'],
    positionOf: (line) => [line.effectiveOn, line.transactionSequence, line.kind],
    changeOf: (line) => BigInt(line.amount),

    balances: () => balancesAround(transaction, principal, customerId, period),

    lines({ start, isBackwards, lastSequence, limit }) {
      const edge = isBackwards ? [through, lastSequence + 1n, ''] : [from, 0, ''];
      const values = [...whose, ...(start ?? edge), isBackwards ? from : through, lastSequence, limit];
      return queryWithGenericPlan(transaction, linesQuery(movements, isBackwards), values);
    },

    count: (lastSequence) =>
      countOfQuery(transaction, [allLinesQuery(movements), [...whose, from, through, lastSequence]]),

    hasChangedSince: async (lastSequence) =>
      (await queryWithGenericPlan(transaction, postedLaterQuery(movements), [...whose, lastSequence, through])).length >
      0,
  };
  if (!isStaff(principal)) {
    source.lastSequence = async () =>
      present((await queryWithGenericPlan<{ sequence: bigint }>(transaction, lastSequenceQuery(movements), whose))[0])
        .sequence;
  }
  return readStatement(transaction, source, period, request);
}
