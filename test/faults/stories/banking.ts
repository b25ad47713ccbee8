import type { Client } from '../client';
import { newCustomer, sentInvoice } from './billing';
import { CURRENCY, entries, onceForTenant, oneOf, RECEIVABLE, type Story } from './story';

const BANK = 'bank';
const CHARGES = 'service-charges';
const HEADINGS = ['Date', 'Description', 'Amount'];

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
    HEADINGS,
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

async function importLine(client: Client, text: string, amount: bigint) {
  const bankAccountId = await bankAccountOf(client);
  const uploadId = await client.upload([HEADINGS, ['2000-01-01', text, amount]]);
  return client.mutate('importBankStatement', 'bankImport', { bankAccountId, uploadId }, { creates: true });
}

/** Less than any price, so that nothing else in the books could be taken for it. */
const someCharge = ({ random }: Client) => BigInt(random.between(1, 99));

const ruleOf = onceForTenant(async (client) => {
  await client.mutate('createAccount', 'account', { code: CHARGES, name: 'Charges', type: 'EXPENSE' }, {});
  const rule = { name: 'Charges', text: 'Service charge', direction: 'OUT', accountCode: CHARGES };
  await client.mutate('createBankRule', 'bankRule', rule, {});
  client.history.records.push('rule Charges');
});

/** The workers race to book the line. Another rule, which fits no line, comes and may go. */
export const bookByRule: Story = async (client) => {
  if (!client.mayUpload()) return;
  await ruleOf(client);
  const [text, charge] = [`Service charge ${client.uniqueName()}`, someCharge(client)];
  await importLine(client, text, -charge);
  client.history.records.push(`bank line ${text} ${-charge} MATCHED`);
  client.history.expectPosting('by rule', entries(CHARGES, BANK, charge));

  const name = client.uniqueName();
  const rule = { name: 'Slip', text: 'Nowhere', direction: 'IN', accountCode: CHARGES };
  const ruleId = await client.mutate('createBankRule', 'bankRule', rule, {});
  await client.mutate('updateBankRule', 'bankRule', { ruleId, name }, {});
  if (client.random.oneIn(8)) client.history.records.push(`rule ${name}`);
  else await client.mutate('deleteBankRule', 'bankRule', { ruleId }, {});
};

/** Late copies of the import must not bring a withdrawn line back. */
export const setLineAside: Story = async (client) => {
  if (!client.mayUpload()) return;
  const [text, charge] = [client.uniqueName(), someCharge(client)];
  const bankImportId = await importLine(client, text, -charge);
  const { bankLines } = await client.query(`{ bankLines(importId: "${bankImportId}") { nodes { id } } }`);
  const lineId = bankLines.nodes[0].id;
  await client.mutate('ignoreBankLine', 'bankLine', { lineId }, {});

  const status = client.random.pick(['IGNORED', 'UNMATCHED', 'WITHDRAWN']);
  if (status === 'UNMATCHED') await client.mutate('restoreBankLine', 'bankLine', { lineId }, {});
  if (status === 'WITHDRAWN') await client.mutate('withdrawBankImport', 'bankImport', { bankImportId }, {});
  client.history.records.push(`bank line ${text} ${-charge} ${status}`);
};
