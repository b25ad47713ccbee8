import { randomUUID } from 'node:crypto';
import { StripeCheckout } from '../../src/features/stripe/checkout/checkout.entity';
import { WebhookDelivery } from '../../src/features/webhooks/delivery.entity';
import { newBank } from '../banking/bank';
import { csv } from '../banking/files';
import { transfer } from '../holds/wallets';
import { Files } from '../moving-in/files';
import { duePeriod } from '../recurring/schedules';
import { Account, Intent, SECRET } from '../stripe/account';
import { aBalanceTransaction } from '../stripe/payouts/stored';
import { type Firm, usd } from '../support/firm';
import { invite } from '../support/people';
import type { World } from '../support/world';
import { withNewKey } from './keys';

/** Lets a webhook endpoint point at the test's own server. */
export const ALLOW_LOOPBACK = { QUITTANCE_WEBHOOK_ALLOW_CIDRS: '127.0.0.0/8' };

/** A customer with one of every record that a customer can have. Their texts all hold the mark. */
export async function customerRecords(firm: Firm, mark: string) {
  const staff = { metadata: { note: 'for staff' } };
  const customerId = (await firm.customer({ name: mark, ...staff })).id;
  const invoice = await firm.invoice({ customerId, memo: mark, ...staff });
  const invoiceId = invoice.id;
  const { payment } = await firm.mutate(
    'recordPayment',
    { customerId, amount: usd('50'), externalId: `${mark} payment`, allocations: [{ invoiceId, amount: '30' }] },
    { select: 'payment { id transaction { id } }' },
  );
  const { refund } = await firm.mutate('refundPayment', {
    paymentId: payment.id,
    amount: usd('1'),
    externalId: `${mark} refund`,
    reason: 'for staff',
  });
  const lines = [{ invoiceLineId: invoice.lines[0].id, net: '5' }];
  const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId, lines, reason: mark });
  const draft = await firm.draft({ customerId, memo: 'for staff' });
  const cancelledDraft = await firm.draft({ customerId, memo: 'for staff' });
  await firm.mutate('cancelInvoice', { invoiceId: cancelledDraft.id });
  return {
    Customer: customerId,
    Invoice: invoiceId,
    InvoiceLine: invoice.lines[0].id,
    Payment: payment.id,
    Refund: refund.id,
    CreditNote: creditNote.id,
    LedgerTransaction: payment.transaction.id,
    draft: draft.id,
    cancelledDraft: cancelledDraft.id,
  };
}

/** The id of one record of every type, by the type's name. */
export async function everyRecord(world: World, firm: Firm): Promise<Record<string, string>> {
  const own = await customerRecords(firm, `mark ${randomUUID()}`);
  const { endpoint } = await firm.mutate('createWebhookEndpoint', {
    url: `${firm.url}/nothing`,
    eventTypes: ['period.reopened'],
  });
  const deliveryId = `${WebhookDelivery.idPrefix}_${randomUUID().slice(0, 8)}`;
  await world.sql(
    `INSERT INTO webhook_deliveries (tenant_id, id, endpoint_id, event_sequence, status, created_at)
     VALUES ($1, $2, $3, 1, 'DEAD_LETTER', now())`,
    [firm.tenantId, deliveryId, endpoint.id],
  );
  const { webhookUrl } = await firm.mutate('configureStripe', { signingSecret: SECRET, livemode: false });
  const stripe = new Account(firm, webhookUrl);
  await stripe.send(new Intent().succeeded());
  const checkoutId = `${StripeCheckout.idPrefix}_${randomUUID().slice(0, 8)}`;
  await world.sql(
    `INSERT INTO stripe_checkouts (tenant_id, id, invoice_id, ordinal, amount, currency, language, title, success_url,
       cancel_url, created_at, status, is_amount_refused, check_at)
     VALUES ($1, $2, $3, 1, 50, 'USD', 'en', '', '', '', now(), 'REFUSED', true, now())`,
    [firm.tenantId, checkoutId, own.Invoice],
  );
  const { email } = await firm.mutate('emailInvoice', { invoiceId: own.Invoice, recipient: 'books@example.com' });
  const spreadsheetImport = await new Files(firm, 'CUSTOMERS').import('Name\nMoved in');
  const bank = await newBank(firm);
  const { bankImport } = await bank.import(
    csv([100, -100].map((cents) => ({ on: '2026-03-02', cents, text: 'for staff' }))),
  );
  const [credit, debit] = await bank.lines();
  const rule = { name: 'Fees', direction: 'OUT', text: 'fee', accountCode: 'bad-debt' };
  const { bankRule } = await firm.mutate('createBankRule', rule);
  const period = await duePeriod(firm, own.Customer);
  const { hold } = await firm.mutate('placeHold', transfer('cash', 'revenue', '1'));
  const { accounts, events } = await firm.query('{ accounts { nodes { id } } events { nodes { id } } }');
  return {
    ...own,
    Tenant: firm.tenantId,
    Account: accounts.nodes[0].id,
    Hold: hold.id,
    Email: email.id,
    Event: events.nodes[0].id,
    ApiKey: (await withNewKey(firm)).keyId,
    User: (await invite(firm)).user.id,
    WebhookEndpoint: endpoint.id,
    WebhookDelivery: deliveryId,
    SpreadsheetImport: spreadsheetImport.id,
    BankAccount: bank.id,
    BankImport: bankImport.id,
    BankLine: credit.id,
    debitLine: debit.id,
    Posting: (await firm.read('LedgerTransaction', own.LedgerTransaction, 'entries { id }')).entries[0].id,
    BankRule: bankRule.id,
    StripeCheckout: checkoutId,
    RecurringInvoice: period.recurringInvoice.id,
    RecurringPeriod: period.id,
    StripeEvent: (await stripe.events())[0].id,
    StripeBalanceTransaction: await aBalanceTransaction(world, firm),
  };
}

export function idOf(records: Record<string, string>, kind: string) {
  const id = records[kind];
  if (!id) throw new Error(`Make a record of the type ${kind} in everyRecord, in test/access/records.ts.`);
  return id;
}
