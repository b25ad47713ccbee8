import { newCustomer, sentInvoice } from './billing';
import { CURRENCY, entries, onceForTenant, oneOf, RECEIVABLE, type Story } from './story';

const BANK = 'bank';

const bankAccountOf = onceForTenant(async (client) => {
  await client.mutate('createAccount', 'account', { code: BANK, name: 'Bank', type: 'ASSET' }, {});
  return client.mutate('createBankAccount', 'bankAccount', { name: 'Bank', accountCode: BANK, currency: CURRENCY }, {});
});

/** One line names its invoice, and is left to the workers. The other is matched by hand, twice at once. */
export const importStatement: Story = async (client, customerId) => {
  if (!client.mayUpload()) return;
  const { history } = client;
  const bankAccountId = await bankAccountOf(client);
  // An earlier payment of the same amount would leave a doubt, so this customer has none.
  const named = await sentInvoice(client, await newCustomer(client));
  const { invoiceId, total } = await sentInvoice(client, customerId);
  const { invoice, later } = await client.query(
    `{ invoice(id: "${named.invoiceId}") { number } later: invoice(id: "${invoiceId}") { issuedOn } }`,
  );
  const text = client.uniqueName();
  const uploadId = await client.upload([
    ['Date', 'Description', 'Amount'],
    [later.issuedOn, invoice.number, named.total],
    [later.issuedOn, text, total],
  ]);

  const importIt = () =>
    client.mutate('importBankStatement', 'bankImport', { bankAccountId, uploadId }, { creates: true });
  const importIds = await Promise.all([importIt(), importIt()]);
  history.records.push(`bank line ${invoice.number} ${named.total} MATCHED`);
  history.expectPosting(named.invoiceId, entries(BANK, RECEIVABLE, named.total));

  const lists = importIds.map((id, index) => `of${index}: bankLines(importId: "${id}") { nodes { id text } }`);
  const { of0, of1 } = await client.query(`{ ${lists.join(' ')} }`);
  const lineId = [...of0.nodes, ...of1.nodes].find((line) => line.text === text).id;
  const input = { lineId, separate: true, payments: [{ customerId, invoiceIds: [invoiceId] }] };
  const effect = (amount: bigint) => ({ subjectId: invoiceId, posts: entries(BANK, RECEIVABLE, amount) });
  const match = () => client.attempt('matchBankLine', 'bankLine', input, effect(total));
  await oneOf('DUPLICATE', [match(), match()]);

  const isUndone = client.random.oneIn(2);
  if (isUndone) await client.mutate('unmatchBankLine', 'bankLine', { lineId }, effect(-total));
  history.records.push(`bank line ${text} ${total} ${isUndone ? 'UNMATCHED' : 'MATCHED'}`);
};
