import { queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { OPENING_BALANCES } from '../invoices/accounts';
import { currenciesInUse } from '../ledger/currencies-in-use';
import { BY_DATE } from '../ledger/ledger-entry.entity';
import { BROUGHT_FORWARD_CODE } from '../payments/accounts';
import { type Interval, type Period, split } from './period';
import { loadTranslation } from './translation/load-translation';
import { invoiceDay } from './translation/undone-sales';

export const MAX_PERIODS = 400;

export interface InvoicedAndCollected extends Period {
  invoiced: bigint;
  collected: bigint;
}

interface Row {
  day: Day;
  /** The day whose rate it takes. */
  on: Day;
  invoiced: string;
  collected: string;
}

// Credit from another system was collected there, but a refund of it leaves these books. Few days have any.
const MOVES_MONEY = `payment_id IS NOT NULL AND CASE
  WHEN effective_on = ANY (ARRAY(
    SELECT DISTINCT effective_on FROM ledger_entries WHERE account_code = ${BROUGHT_FORWARD_CODE}
      AND currency = $2 AND tenant_id = $1 AND effective_on BETWEEN $3 AND $4 AND ${BY_DATE}
  )) AND NOT starts_with(kind, 'REFUND')
  THEN (SELECT account_code FROM payments WHERE tenant_id = $1 AND id = payment_id) <> ${BROUGHT_FORWARD_CODE}
  ELSE true END`;

// Importing an invoice, or cancelling an imported one, bills nothing: its entry on opening balances offsets it.
// $6 says whether to find the day of the sale that a credit note or cancellation undoes.
const TOTALS_BY_DAY = `
  SELECT day, coalesce(sold_on, day) AS on, sum(invoiced) AS invoiced, sum(collected) AS collected FROM (
    SELECT effective_on AS day,
      CASE WHEN $6 AND kind IN ('CANCELLATION', 'CREDIT_NOTE') THEN ${invoiceDay('invoice_id')} END AS sold_on,
      coalesce(sum(due_change) FILTER (WHERE kind IN ('INVOICE', 'CANCELLATION', 'CREDIT_NOTE')), 0) AS invoiced,
      coalesce(sum(credit_change - due_change - recovery_change) FILTER (WHERE ${MOVES_MONEY}), 0) AS collected
    FROM movements WHERE currency = $2 AND tenant_id = $1 AND effective_on BETWEEN $3 AND $4
    GROUP BY 1, 2
    UNION ALL
    SELECT effective_on, CASE WHEN $6 THEN (
      SELECT (SELECT effective_on FROM ledger_transactions WHERE tenant_id = $1 AND id = posted.reverses_id)
      FROM ledger_transactions AS posted WHERE tenant_id = $1 AND sequence = transaction_sequence
    ) END, sum(amount), 0
    FROM ledger_entries
    WHERE account_code = $5 AND currency = $2 AND tenant_id = $1 AND effective_on BETWEEN $3 AND $4 AND ${BY_DATE} AND (
      SELECT starts_with(idempotency_key, 'INVOICE_') FROM ledger_transactions
      WHERE tenant_id = $1 AND sequence = transaction_sequence
    )
    GROUP BY 1, 2
  ) AS parts GROUP BY 1, 2`;

/** One row for each day, week or month, empty ones included. Consolidated, each day's figures are rounded once. */
export async function invoicedAndCollected(
  transaction: Transaction,
  period: Period,
  interval: Interval,
  isConsolidated: boolean,
): Promise<InvoicedAndCollected[]> {
  const parts = split(period, interval, MAX_PERIODS);
  const currencies = isConsolidated ? await currenciesInUse(transaction, period.currency) : [period.currency];
  const byCurrency = await Promise.all(
    currencies.map(async (currency) => {
      const isForeign = currency !== period.currency;
      const values = [transaction.tenantId, currency, period.from, period.through, OPENING_BALANCES, isForeign];
      return (await queryWithGenericPlan<Row>(transaction, TOTALS_BY_DAY, values)).map((row) => ({ ...row, currency }));
    }),
  );
  const days = byCurrency.flat();
  const translate = await loadTranslation(transaction, period.currency, days);
  return parts.map((part) => {
    const within = days.filter(({ day }) => day >= part.from && day <= part.through);
    const total = (figure: 'invoiced' | 'collected'): bigint =>
      sum(within, (row) => translate(BigInt(row[figure]), row.currency, row.on));
    return { ...part, invoiced: total('invoiced'), collected: total('collected') };
  });
}
