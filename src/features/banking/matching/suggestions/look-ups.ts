// What suggestions read. Each is one statement for a whole page of lines, with a bounded probe for each thing wanted.
import { forEachWanted, plannedApart, queryWithGenericPlan } from '../../../../platform/database/planner';
import type { Transaction } from '../../../../platform/database/transaction';
import type { Currency } from '../../../../platform/values/currency';
import type { Invoice } from '../../../invoices/invoice.entity';
import { MAX_TO_CHOOSE_FROM } from './smallest-group';

export type Candidate = Pick<
  Invoice,
  'id' | 'customerId' | 'currency' | 'purchaseOrder' | 'buyerReference' | 'externalId'
> & {
  number: string;
  /** What is due, and what was written off. */
  payable: bigint;
};

const MAX_PER_PROBE = 10;
const MAX_OPEN_READ = 200;

function invoicesIn(ids: string): string {
  return `
    SELECT invoice.*, (SELECT amount_due + amount_written_off FROM invoice_summaries WHERE tenant_id = $1 AND id = ids.id) AS payable
    FROM ${ids} AS ids, LATERAL ${plannedApart(`
      SELECT id, number, customer_id AS "customerId", currency, purchase_order AS "purchaseOrder",
        buyer_reference AS "buyerReference", external_id AS "externalId"
      FROM invoices WHERE tenant_id = $1 AND id = ids.id AND number || '' IS NOT NULL`)} AS invoice`;
}

const BY_ID = invoicesIn('(SELECT unnest($2::text[]) AS id)');
const BY_REFERENCE = invoicesIn(
  forEachWanted(
    '$2::text[]',
    `(SELECT id FROM invoices WHERE tenant_id = $1 AND purchase_order = wanted LIMIT ${MAX_TO_CHOOSE_FROM})
     UNION ALL SELECT id FROM invoices WHERE tenant_id = $1 AND external_id = wanted`,
  ),
);
const BY_AMOUNT_DUE = invoicesIn(`(
  SELECT found.* FROM unnest($2::bigint[], $3::text[]) AS wanted (amount, currency), LATERAL (
    SELECT id FROM invoice_summaries
    WHERE tenant_id = $1 AND currency = wanted.currency AND amount_due = wanted.amount AND amount_due > 0 LIMIT ${MAX_PER_PROBE}
  ) AS found)`);
const OPEN_OF_CUSTOMERS = invoicesIn(
  forEachWanted(
    '$2::text[]',
    `SELECT id FROM (
       SELECT id, due_on, amount_due FROM invoice_summaries
       WHERE tenant_id = $1 AND customer_id = wanted AND amount_due > 0 LIMIT ${MAX_OPEN_READ}
     ) AS open ORDER BY amount_due <> ALL ($3::bigint[]), due_on, id LIMIT ${2 * MAX_TO_CHOOSE_FROM}`,
  ),
);
const PAYERS = `SELECT * FROM ${forEachWanted(
  '$2::text[]',
  `SELECT DISTINCT * FROM (
     SELECT payer_account AS account, customer_id AS "customerId" FROM matched_postings
     WHERE tenant_id = $1 AND payer_account = ANY (ARRAY[wanted])
     ORDER BY payer_account DESC, transaction_sequence DESC LIMIT ${MAX_PER_PROBE}
   ) AS latest`,
)} AS payers`;
const CUSTOMERS_BY_NAME = `
  SELECT wanted.low AS prefix, found.* FROM unnest($2::text[], $3::text[]) AS wanted (low, high), LATERAL (
    SELECT id, name FROM customers
    WHERE tenant_id = $1 AND name_order >= '' AND name_order >= wanted.low AND name_order < wanted.high
    ORDER BY name_order LIMIT ${MAX_PER_PROBE}
  ) AS found`;
const NAMES = `SELECT * FROM ${forEachWanted('$2::text[]', 'SELECT id, name FROM customers WHERE tenant_id = $1 AND id = wanted')} AS names`;
const PAYMENTS_OF_INVOICES = `SELECT DISTINCT * FROM ${forEachWanted(
  '$2::text[]',
  `SELECT invoice_id AS "invoiceId", payment_id AS "paymentId" FROM movements
   WHERE tenant_id = $1 AND invoice_id = wanted AND payment_id || '' IS NOT NULL LIMIT ${MAX_TO_CHOOSE_FROM}`,
)} AS paid`;

export class LookUps {
  constructor(private readonly transaction: Transaction) {}

  invoices(ids: string[]): Promise<Candidate[]> {
    return this.find(BY_ID, [...new Set(ids)]);
  }

  /** The indexes know no letter case, so each reference is tried in three. */
  invoicesByReference(tokens: string[]): Promise<Candidate[]> {
    return this.find(BY_REFERENCE, [
      ...new Set(tokens.flatMap((token) => [token, token.toUpperCase(), token.toLowerCase()])),
    ]);
  }

  invoicesDue(wanted: { amount: bigint; currency: Currency }[]): Promise<Candidate[]> {
    const distinct = [...new Map(wanted.map((each) => [`${each.amount} ${each.currency}`, each])).values()];
    return this.find(
      BY_AMOUNT_DUE,
      distinct.map(({ amount }) => amount),
      distinct.map(({ currency }) => currency),
    );
  }

  /** Those with one of these amounts due, and then the longest due. */
  openInvoicesOf(customerIds: string[], amounts: bigint[]): Promise<Candidate[]> {
    return this.find(OPEN_OF_CUSTOMERS, [...new Set(customerIds)], amounts);
  }

  payers(accounts: string[]): Promise<{ account: string; customerId: string }[]> {
    return this.find(PAYERS, [...new Set(accounts)]);
  }

  customersStartingWith(prefixes: string[]): Promise<{ prefix: string; id: string; name: string }[]> {
    const distinct = [...new Set(prefixes)];
    return this.find(
      CUSTOMERS_BY_NAME,
      distinct,
      distinct.map((prefix) => `${prefix}\u{10FFFF}`),
    );
  }

  names(customerIds: string[]): Promise<{ id: string; name: string }[]> {
    return this.find(NAMES, [...new Set(customerIds)]);
  }

  paymentsOf(invoiceIds: string[]): Promise<{ invoiceId: string; paymentId: string }[]> {
    return this.find(PAYMENTS_OF_INVOICES, [...new Set(invoiceIds)]);
  }

  private async find<Row>(sql: string, wanted: unknown[], ...values: unknown[]): Promise<Row[]> {
    if (wanted.length === 0) return [];
    return queryWithGenericPlan(this.transaction, sql, [this.transaction.tenantId, wanted, ...values]);
  }
}
