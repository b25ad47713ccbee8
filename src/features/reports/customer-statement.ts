import { isStaff, type Principal } from '../../platform/access/principal';
import { lastDayOfPage, queryWithGenericPlan, unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { PageRequest } from '../../platform/lists/page';
import { countOfQuery } from '../../platform/lists/queries';
import { present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { amountIn } from '../../platform/values/money';
import type { MovementKind } from '../invoices/movement.entity';
import { amountsDueAsSeen, credits } from '../payments/customer-balances';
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

const THEIR_MOVEMENTS = 'movements WHERE customer_id = $2 AND tenant_id = $1';
const IN_CURRENCY = `${THEIR_MOVEMENTS} AND ${unindexedText('currency')} = $3`;

const MAKING_LINES = `${IN_CURRENCY} AND (payment_id IS NULL OR due_change <> credit_change)`;
/** To the customer a debt stands when it is written off, as it does on their invoices. */
const MAKING_THEIR_LINES = `${MAKING_LINES} AND kind NOT IN ('WRITE_OFF', 'WRITE_OFF_UNDONE')`;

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

function changesSinceQuery(movements: string): string {
  return `
    SELECT coalesce(sum(due_change - credit_change), 0) AS "sinceOpening",
      coalesce(sum(due_change - credit_change) FILTER (WHERE effective_on > $5), 0) AS "sinceClosing"
    FROM ${movements} AND effective_on >= $4`;
}

function postedLaterQuery(movements: string): string {
  return `SELECT FROM ${movements} AND transaction_sequence > $4 AND effective_on <= $5 ORDER BY effective_on DESC LIMIT 1`;
}

const THEIR_LAST_SEQUENCE = `SELECT coalesce(max(transaction_sequence), 0) AS sequence FROM ${MAKING_THEIR_LINES}`;

/** The balance is what the customer owes on invoices, less their credit. */
export function customerStatement(
  transaction: Transaction,
  principal: Principal,
  customerId: string,
  period: Period,
  request: PageRequest,
): Promise<Statement<CustomerLine>> {
  const { currency, from, through } = period;
  const whose = [transaction.tenantId, customerId, currency];
  const movements = isStaff(principal) ? MAKING_LINES : MAKING_THEIR_LINES;

  const source: StatementSource<CustomerLine> = {
    // The two have different balances, so neither takes the other's cursors.
    id: isStaff(principal) ? customerId : `${customerId}/own`,
    positionTypes: ['date', 'bigint', 'text'],
    positionOf: (line) => [line.effectiveOn, line.transactionSequence, line.kind],
    changeOf: (line) => BigInt(line.amount),

    // Walks back from the present, so that the history before the period is never read.
    async balances() {
      const [due, credit, [changes]] = await Promise.all([
        amountsDueAsSeen(transaction, [customerId], principal),
        credits(transaction, [customerId]),
        queryWithGenericPlan<{ sinceOpening: string; sinceClosing: string }>(
          transaction,
          changesSinceQuery(movements),
          [...whose, from, through],
        ),
      ]);
      const now = amountIn(currency, due.flat()) - amountIn(currency, credit.flat());
      const { sinceOpening, sinceClosing } = present(changes);
      return { opening: now - BigInt(sinceOpening), closing: now - BigInt(sinceClosing) };
    },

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
      present((await queryWithGenericPlan<{ sequence: bigint }>(transaction, THEIR_LAST_SEQUENCE, whose))[0]).sequence;
  }
  return readStatement(transaction, source, period, request);
}
