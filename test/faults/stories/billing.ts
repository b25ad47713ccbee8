import type { Client } from '../client';
import { CURRENCY, entries, entryInputs, money, oneOf, RECEIVABLE, somePrice, type Story } from './story';

/** What a large invoice's lines are filled with, so that a proxy can tell them. */
export const FILLER = 'All work and no pay. ';

const CREDIT = 'customer-credit';
const PART = 100n;

export function newCustomer(client: Client) {
  return client.mutate('createCustomer', 'customer', { name: client.uniqueName() }, { creates: true });
}

async function draft(client: Client, customerId: string, descriptions = ['Work']) {
  const price = somePrice(client);
  const lines = descriptions.map((description) => ({ description, unitPrice: String(price) }));
  const input = { customerId, currency: CURRENCY, dueOn: '2999-01-01', lines };
  const invoiceId = await client.mutate('createInvoice', 'invoice', input, { creates: true });
  return { invoiceId, total: price * BigInt(lines.length) };
}

type Invoice = Awaited<ReturnType<typeof draft>>;

async function send(client: Client, { invoiceId, total }: Invoice) {
  await client.mutate('sendInvoice', 'invoice', { invoiceId }, { posts: entries(RECEIVABLE, 'revenue', total) });
  return { invoiceId, total };
}

export async function sentInvoice(client: Client, customerId: string) {
  return send(client, await draft(client, customerId));
}

export function settlement({ invoiceId, total }: Invoice): Parameters<Client['attempt']> {
  return ['settleInvoice', 'payment', { invoiceId }, { posts: entries('cash', RECEIVABLE, total) }];
}

function creditInFull(client: Client, { invoiceId, total }: Invoice) {
  const effect = { subjectId: invoiceId, posts: entries('revenue', RECEIVABLE, total) };
  return client.mutate('issueCreditNote', 'creditNote', { invoiceId }, effect);
}

export function payInAdvance(client: Client, customerId: string, amount = somePrice(client)) {
  const input = { customerId, amount: money(amount), externalId: client.uniqueName() };
  return client.mutate('recordPayment', 'payment', input, { posts: entries('cash', CREDIT, amount) });
}

const settle: Story = async (client, customerId) => client.mutate(...settlement(await sentInvoice(client, customerId)));

const clickTwice: Story = async (client, customerId) => {
  const click = settlement(await sentInvoice(client, customerId));
  await oneOf('INVOICE_ALREADY_PAID', [client.attempt(...click), client.attempt(...click)]);
};

/** Late copies of the refused settlement will find the invoice open, and must be refused all the same. */
const settleTooEarly: Story = async (client, customerId) => {
  const invoice = await draft(client, customerId);
  await client.beRefused('INVALID_INVOICE_STATUS', ...settlement(invoice));
  await send(client, invoice);
};

/** Late copies of the settlement will find the invoice open again. */
const bounce: Story = async (client, customerId) => {
  const invoice = await sentInvoice(client, customerId);
  const paymentId = await client.mutate(...settlement(invoice));
  const posts = entries(RECEIVABLE, 'cash', invoice.total);
  await client.mutate('reversePayment', 'payment', { paymentId, reason: 'Bounced' }, { posts });
};

const allocate: Story = async (client, customerId) => {
  const { invoiceId } = await sentInvoice(client, customerId);
  const paymentId = await payInAdvance(client, customerId);
  const input = { paymentId, allocations: [{ invoiceId, amount: String(PART) }] };
  await client.mutate('allocatePayment', 'payment', input, { posts: entries(CREDIT, RECEIVABLE, PART) });
  const posts = entries(RECEIVABLE, CREDIT, PART);
  await client.mutate('unallocatePayment', 'payment', { paymentId, invoiceId }, { posts });
};

/** With a customer of its own, so that the credit can come from one payment only. */
const applyCredit: Story = async (client) => {
  const customerId = await newCustomer(client);
  const { invoiceId } = await sentInvoice(client, customerId);
  const effect = { subjectId: await payInAdvance(client, customerId), posts: entries(CREDIT, RECEIVABLE, PART) };
  await client.mutate('applyCustomerCredit', 'invoice', { invoiceId, amount: money(PART) }, effect);
};

const correct: Story = async (client, customerId) => {
  const amount = somePrice(client);
  const paymentId = await payInAdvance(client, customerId, amount + PART);
  const input = { paymentId, amount: money(amount) };
  await client.mutate('correctPayment', 'payment', input, { posts: entries('cash', CREDIT, amount) });
  client.history.expectPosting(paymentId, entries(CREDIT, 'cash', amount + PART));
};

const refund: Story = async (client, customerId) => {
  const paymentId = await payInAdvance(client, customerId);
  const input = { paymentId, amount: money(PART), externalId: client.uniqueName() };
  const effect = (amount: bigint) => ({ subjectId: paymentId, posts: entries(CREDIT, 'cash', amount) });
  const refundId = await client.mutate('refundPayment', 'refund', input, effect(PART));
  await client.mutate('failRefund', 'refund', { refundId }, effect(-PART));
};

/** Only a part each time, so that nothing but the key stands in the way of a second one. */
const writeOff: Story = async (client, customerId) => {
  const { invoiceId } = await sentInvoice(client, customerId);
  const change = (mutation: string, amount: bigint, debited: string, credited: string) =>
    client.mutate(
      mutation,
      'invoice',
      { invoiceId, amount: money(amount) },
      { posts: entries(debited, credited, amount) },
    );
  await change('writeOffInvoice', 3n * PART, 'bad-debt', RECEIVABLE);
  await change('undoWriteOff', PART, RECEIVABLE, 'bad-debt');
};

const credit: Story = async (client, customerId) => creditInFull(client, await sentInvoice(client, customerId));

const cancel: Story = async (client, customerId) => {
  const { invoiceId, total } = await sentInvoice(client, customerId);
  await client.mutate('cancelInvoice', 'invoice', { invoiceId }, { posts: entries('revenue', RECEIVABLE, total) });
};

const post: Story = async (client) => {
  const amount = somePrice(client);
  const effect = (posted: bigint) => ({ posts: entries('cash', 'revenue', posted) });
  const input = { description: 'Cash sale', entries: entryInputs(effect(amount).posts) };
  const transactionId = await client.mutate('postTransaction', 'transaction', input, effect(amount));
  if (client.random.oneIn(4))
    await client.mutate('reverseTransaction', 'transaction', { transactionId }, effect(-amount));
};

const importAndSettle: Story = async (client, customerId) => {
  const totals = Array.from({ length: client.random.between(2, 5) }, () => somePrice(client));
  const dates = { issuedOn: '2000-01-01', effectiveOn: '2000-01-01', dueOn: '2999-01-01' };
  const imports = totals.map((total) => ({
    input: { customerId, number: client.uniqueName(), amountDue: money(total), ...dates },
    effect: { creates: true, posts: entries(RECEIVABLE, 'opening-balances', total) },
  }));
  const invoiceIds = await client.mutateInBulk('importInvoices', 'invoice', imports);
  const settlements = invoiceIds.map((invoiceId, index) => settlement({ invoiceId, total: totals[index]! }));
  await client.mutateInBulk(
    'settleInvoices',
    'payment',
    settlements.map(([, , input, effect]) => ({ input, effect })),
  );
};

/** Its lines are nearly 1 MB, more than sockets buffer. Making it writes them under the lock; crediting it reads them. */
export const creditLargeInvoice: Story = async (client, customerId) => {
  const descriptions = Array<string>(490).fill(FILLER.repeat(95));
  await creditInFull(client, await send(client, await draft(client, customerId, descriptions)));
};

const read: Story = (client) => client.readBalances();

export const BILLING: Story[] = [
  ...[settle, clickTwice, settleTooEarly, bounce, payInAdvance, allocate, applyCredit, correct, refund],
  ...[writeOff, credit, cancel, post, importAndSettle, newCustomer, read],
];

export const EVERYDAY_BILLING: Story[] = [settle, settle, payInAdvance, post];
