import { Firm, type Reply, usd } from '../support/firm';
import { serveHere, verifyAll } from '../support/operator';
import { emptyDatabase } from '../support/process';
import stored from './format-1-faults.json';
import { loadDump } from './released-books';

const { bounced, mistaken, refundFails, refundFailed, replaced, ...others } = stored.records;
const { taxLeft, taxOver, freed, writtenOff, imported, dueEarly, prefix } = others;

test('what the first release left wrong is listed, and can be corrected as advised', async () => {
  const DATABASE_URL = await emptyDatabase('owner');
  loadDump('format-1-faults.dump', DATABASE_URL);
  const firm = new Firm((await serveHere(DATABASE_URL)).url, stored.apiKey, stored.tenantId);
  const suspects = async () => {
    const suspectRecords = await firm.list('suspectRecords', 'record { id } kinds');
    return Object.fromEntries(suspectRecords.map(({ record, kinds }: Reply) => [record.id, kinds.join()]));
  };
  const forGood = { [imported.creditNoteId]: 'IMPORT_CREDITED_WITHOUT_TAX', [prefix.creditNoteId]: 'NUMBER_SHARED' };
  expect(await suspects()).toEqual({
    [bounced.paymentId]: 'REVERSAL_TOO_SMALL',
    [mistaken.paymentId]: 'REVERSAL_TOO_SMALL',
    [refundFails.paymentId]: 'REVERSAL_TOO_SMALL',
    [refundFailed.paymentId]: 'REVERSAL_TOO_SMALL',
    [replaced.paymentId]: 'REFUND_LOST',
    [taxLeft.invoiceId]: 'TAX_CREDITED_WRONGLY',
    [taxOver.invoiceId]: 'TAX_CREDITED_WRONGLY',
    [freed.invoiceId]: 'DUE_BESIDE_ITS_CREDIT',
    [writtenOff.invoiceId]: 'WRITTEN_OFF_BESIDE_CREDIT',
    [dueEarly.invoiceId]: 'DUE_BEFORE_ISSUE',
    ...forGood,
  });

  /** Makes the change, and gives by how much that moved each account. */
  async function effectOf(mutation: string, input: object) {
    const before = await firm.balances();
    await firm.mutate(mutation, input);
    const after = await firm.balances();
    const changes = Object.keys({ ...before, ...after }).map((code) => [
      code,
      Number(after[code] ?? 0) - Number(before[code] ?? 0),
    ]);
    return Object.fromEntries(changes.filter(([, change]) => change !== 0));
  }
  const reason = 'Bounced';

  // Each of these five payments of 100 had 30 refunded, and was then reversed by 70.
  expect(
    await effectOf('recordPayment', {
      customerId: mistaken.customerId,
      amount: usd('100'),
      externalId: 'mistaken',
      invoiceIds: [mistaken.invoiceId],
      replacesPaymentId: mistaken.paymentId,
    }),
  ).toEqual({ cash: 70, 'accounts-receivable': -70 });
  expect(await effectOf('reversePayment', { paymentId: bounced.paymentId, reason })).toEqual({
    cash: -30,
    'refunds-to-recover': 30,
  });
  expect(await effectOf('failRefund', { refundId: refundFails.refundId })).toEqual({});
  expect(await effectOf('reversePayment', { paymentId: refundFailed.paymentId, reason })).toEqual({
    cash: -30,
    'accounts-receivable': 30,
  });
  expect(await effectOf('correctPayment', { paymentId: replaced.replacementId })).toEqual({
    cash: -30,
    'accounts-receivable': 30,
  });

  expect(await effectOf('issueCreditNote', taxLeft)).toEqual({ revenue: 5, 'tax-payable': -5 });
  expect(await effectOf('issueCreditNote', taxOver)).toMatchObject({ revenue: -160, 'tax-payable': 8 });
  for (const [{ paymentId, invoiceId }, amount] of [[freed, '20'] as const, [writtenOff, '100'] as const]) {
    await firm.mutate('allocatePayment', { paymentId, allocations: [{ invoiceId, amount }] });
  }
  await firm.mutate('cancelInvoice', dueEarly);
  expect(await suspects()).toEqual(forGood);

  // This tenant's invoices still have the prefix CN-.
  const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId: prefix.invoiceId });
  expect(creditNote.number).toBe('CRN-000014');
  await verifyAll(DATABASE_URL);
});
