import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dumpedRows, erase, exportOf, problemsOf } from '../erasure/support';
import type { Reply } from '../support/firm';
import { useReleasedBooks } from './released-books';

const { requests } = JSON.parse(readFileSync(join(__dirname, 'format-1.json'), 'utf8'));
const THEIRS = /m(ü|ue?)ller|株式会社|a@example\.com|Example Lane|"c-1"|"a": ?"x"|Browser|Later/i;

let databaseUrl: string;
const books = useReleasedBooks(async (world) => void (databaseUrl = world.databaseUrl));

test('a customer of the first release is erased from all but their invoices, and its keys still replay', async () => {
  const { firm, server } = books;
  const [{ id: customerId }] = await firm.list('customers');
  expect((await exportOf(firm, customerId))['events.json']).toContain('Müller');
  for (const { id: invoiceId, status } of await firm.list('invoices', 'id status')) {
    if (['SENT', 'OVERDUE'].includes(status)) await firm.mutate('writeOffInvoice', { invoiceId });
  }
  for (const { id, amountUnapplied: amount } of await firm.list('payments', 'id amountUnapplied { amount currency }')) {
    if (Number(amount.amount) > 0) await firm.mutate('refundPayment', { paymentId: id, amount, externalId: id });
  }
  const tables = async () => Object.keys(await dumpedRows(databaseUrl, firm, THEIRS));
  expect(await tables()).toEqual(expect.arrayContaining(['api_keys', 'customers', 'events', 'metadata']));
  const balances = await firm.balances();

  await erase(firm, customerId);
  expect((await tables()).filter((table) => table !== 'original_pdfs')).toEqual(['invoices']);
  expect([await firm.balances(), await problemsOf(server, firm)]).toEqual([balances, []]);
  for (const { mutation, input, key, object, id } of requests.filter(({ id }: Reply) => id)) {
    const again = await firm.attempt(mutation, input, { key, select: `${object} { id }` });
    expect([key, again.replayed, again[object].id]).toEqual([key, true, id]);
  }
});
