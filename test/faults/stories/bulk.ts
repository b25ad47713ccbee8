// A fault can strike between two items of one request. Each item has a key of its own, and must count once.
import type { Client } from '../client';
import { CURRENCY, entries, entryInputs, money, RECEIVABLE, somePrice, type Story } from './story';
import { openMarket, walletInput } from './wallets';

const creates = true;

function several<Item>({ random }: Client, make: () => Item) {
  return Array.from({ length: random.between(2, 5) }, make);
}

const billInBulk: Story = async (client) => {
  const customers = several(client, () => ({ input: { name: client.uniqueName() }, effect: { creates } }));
  const customerIds = await client.mutateInBulk('createCustomers', 'customer', customers);
  const sales = customerIds.map((customerId) => ({ customerId, price: somePrice(client) }));

  const invoices = sales.map(({ customerId, price }) => {
    const lines = [{ description: 'Work', unitPrice: String(price) }];
    const input = { customerId, currency: CURRENCY, dueOn: '2999-01-01', lines, send: true };
    return { input, effect: { creates, posts: entries(RECEIVABLE, 'revenue', price) } };
  });
  const invoiceIds = await client.mutateInBulk('createInvoices', 'invoice', invoices);

  const payments = sales.map(({ customerId, price }, index) => {
    const allocations = [{ invoiceId: invoiceIds[index], amount: String(price) }];
    const input = { customerId, amount: money(price), externalId: client.uniqueName(), allocations };
    return { input, effect: { posts: entries('cash', RECEIVABLE, price) } };
  });
  await client.mutateInBulk('recordPayments', 'payment', payments);
};

const tradeInBulk: Story = async (client) => {
  await openMarket(client);
  const buyers = several(client, () => ({ code: `buyer:${client.uniqueName()}`, funds: somePrice(client) }));
  const wallets = buyers.map(({ code }) => ({ input: walletInput('buyers', code), effect: {} }));
  await client.mutateInBulk('createAccounts', 'account', wallets);
  for (const { code } of buyers) client.history.wallets.add(code);

  const topUps = buyers
    .map(({ code, funds }) => entries('cash', code, funds))
    .map((posts) => ({ input: { description: 'Top-up', entries: entryInputs(posts) }, effect: { posts } }));
  await client.mutateInBulk('postTransactions', 'transaction', topUps);

  const orders = buyers.map(({ code, funds }) => entries(code, 'revenue', funds));
  const holds = orders.map((held) => ({
    input: { description: 'Order', entries: entryInputs(held) },
    effect: { creates, reserves: { entries: held } },
  }));
  const holdIds = await client.mutateInBulk('placeHolds', 'hold', holds);

  const isCaptured = client.random.oneIn(2);
  const endings = holdIds.map((holdId, index) => ({
    input: { holdId },
    effect: { closesId: holdId, posts: isCaptured ? orders[index] : undefined },
  }));
  if (isCaptured) await client.mutateInBulk('captureHolds', 'hold.transaction', endings);
  else await client.mutateInBulk('releaseHolds', 'hold', endings);
};

export const IN_BULK: Story[] = [billInBulk, tradeInBulk];
