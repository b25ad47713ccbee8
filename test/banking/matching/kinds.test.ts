import { setRates } from '../../reports/books';
import type { Reply } from '../../support/firm';
import { usd } from '../../support/firm';
import { useWorld } from '../../support/world';
import { newBank } from '../bank';
import { OTHER_IBAN } from '../files';
import { DAY, type Desk, newDesk, notification, reasonsOf } from './desk';

const world = useWorld();
let desk: Desk;
beforeEach(async () => (desk = await newDesk(world)));
afterEach(async () => expect(await desk.problems()).toEqual([]));

const PAYER = 'DE75512108001245126199';
const numbersOf = ({ invoices }: Reply) => invoices.map(({ number }: Reply) => number);

/** Accepts the first suggestion, and checks the books then, and that undoing it leaves them as they were on its day. */
async function acceptAndUndo(line: Reply, expected: object) {
  const before = await desk.firm.balances();
  await desk.accept(line);
  expect(await desk.firm.balances()).toEqual(expected);
  expect(await desk.undo(line)).toEqual([]);
  expect(await desk.firm.balances()).toEqual(before);
  expect((await desk.line(line)).suggestions[0].kind).toBe(line.suggestions[0].kind);
}

describe('a payment', () => {
  test('of part of an invoice', async () => {
    await desk.invoice('100');
    const [line] = await desk.receive({ amount: '40.00', text: 'INV-000001' });
    expect(line.suggestions[0].summary).toBe('Müller & Söhne GmbH pays INV-000001, and 60.00 USD stays due.');
    await acceptAndUndo(line, { cash: '40.00', 'accounts-receivable': '60.00', revenue: '100.00' });
  });

  test("shows the bank's reference, or else the line's day, and never the same externalId twice", async () => {
    await desk.invoice('100');
    await desk.invoice('50');
    const [line] = await desk.receive({ amount: '100.00', text: 'INV-000001' });
    await desk.undo(line);
    await desk.accept(await desk.line(line));
    await desk.bank.import(`Date,Description,Amount\n2026-03-12,INV-000002,50.00\n`);
    await desk.examine();

    const { bankReference } = await desk.firm.read('BankLine', line.id, 'bankReference');
    const ids = (await desk.firm.list('payments', 'externalId')).map(({ externalId }) => externalId);
    expect(ids.map((id) => id.split(' ')[0])).toEqual(['2026-03-12', bankReference, bankReference]);
    expect(new Set(ids).size).toBe(3);
  });

  test('of too much', async () => {
    await desk.invoice('100');
    const [line] = await desk.receive({ amount: '130.00', text: 'INV-000001' });
    await acceptAndUndo(line, { cash: '130.00', 'customer-credit': '30.00', revenue: '100.00' });
  });

  test.each([
    ['98.00', undefined, '2.00'],
    ['75.00', '25.00', '25.00'],
  ])('of %s, short by a fee', async (amount, charges, fee) => {
    await desk.invoice('100');
    const [line] = await desk.receive({ amount, charges, text: 'INV-000001' });
    expect(reasonsOf(line.suggestions[0])).toContain('FEE');
    await acceptAndUndo(line, { cash: amount, 'bank-fees': fee, revenue: '100.00' });
  });

  test('in another currency', async () => {
    const invoice = await desk.invoice('90', { currency: 'EUR' });
    const [line] = await desk.receive({ amount: '99.00', sent: 'EUR 90.00', name: 'MUELLER + SOEHNE' });
    expect(reasonsOf(line.suggestions[0])).toEqual(['AMOUNT', 'PAYER_NAME']);
    await acceptAndUndo(line, { cash: '99.00', 'currency-exchange': '99.00' });
    await desk.accept(line);
    expect(await desk.due(invoice)).toBe('0.00');
  });

  test('of the smallest group of invoices with the exact sum', async () => {
    for (const price of ['10', '20', '30', '45', '15', '7']) await desk.invoice(price);
    const [two, five] = await desk.receive(
      { amount: '60.00', name: 'Soehne Mueller' },
      { amount: '120.00', text: 'FROM MULLER SOHNE' },
    );
    expect([numbersOf(two.suggestions[0]), reasonsOf(two.suggestions[0])]).toEqual([
      ['INV-000004', 'INV-000005'],
      ['SUM', 'PAYER_NAME'],
    ]);
    expect(numbersOf(five.suggestions[0])).toEqual([1, 2, 3, 4, 5].map((number) => `INV-00000${number}`));
  });

  test('is ranked by what the text says, above an invoice that only has its amount', async () => {
    await desk.invoice('50', { customerId: (await desk.firm.customer()).id });
    await desk.invoice('80', { purchaseOrder: 'PO-77' });
    await desk.invoice('50');
    const lines = await desk.receive(
      ...['your po-77', 'inv 3', 'INV-000 003', 'Nothing'].map((text) => ({ amount: '50.00', text })),
    );
    expect(lines.map(({ suggestions: [best] }) => [numbersOf(best), reasonsOf(best)])).toEqual([
      [['INV-000002'], ['ORDER_REFERENCE']],
      [['INV-000003'], ['SIMILAR_NUMBER', 'AMOUNT']],
      [['INV-000003'], ['SIMILAR_NUMBER', 'AMOUNT']],
      [['INV-000001'], ['AMOUNT']],
    ]);
  });

  test("ranks above last month's payment and another customer's, which no statement has shown", async () => {
    await desk.byHand('50', {
      invoiceIds: [(await desk.invoice('50', { issuedOn: '2026-02-01' })).id],
      receivedOn: '2026-02-10',
    });
    await desk.byHand('50', { customerId: (await desk.firm.customer()).id });
    await desk.invoice('50');
    const [line] = await desk.receive({ amount: '50.00', name: 'MULLER SOHNE' });
    expect(numbersOf(line.suggestions[0])).toEqual(['INV-000002']);
  });

  test("teaches its payer's account, until the match is undone", async () => {
    await desk.invoice('100');
    await desk.invoice('55');
    const [taught, line] = await desk.receive(
      { amount: '100.00', text: 'INV-000001', iban: PAYER },
      { amount: '20.00', iban: PAYER },
    );
    expect([numbersOf(line.suggestions[0]), reasonsOf(line.suggestions[0])]).toEqual([
      ['INV-000002'],
      ['PAYER_ACCOUNT'],
    ]);
    await desk.undo(taught);
    expect((await desk.line(line)).suggestions).toEqual([]);
  });
});

describe('money out', () => {
  test('a returned payment reopens its invoice, and undoing that gives the first line its payment again', async () => {
    const invoice = await desk.invoice('100');
    const [paid, back] = await desk.receive(
      { amount: '100.00', text: 'INV-000001' },
      { amount: '-103.00', text: 'INV-000001', isReturn: true, on: '2026-03-12' },
    );
    expect(back.suggestions[0].kind).toBe('RETURN');
    await acceptAndUndo(back, {
      cash: '-3.00',
      'bank-fees': '3.00',
      'accounts-receivable': '100.00',
      revenue: '100.00',
    });
    expect(await desk.due(invoice)).toBe('0.00');
    const [{ payment }] = (await desk.line(paid)).match.postings;
    expect(await desk.firm.read('Payment', payment.id, 'status')).toEqual({ status: 'APPLIED' });
  });

  test("a refund takes the customer's credit", async () => {
    await desk.byHand('130', { invoiceIds: [(await desk.invoice('100')).id], receivedOn: '2026-03-02' });
    const [line] = await desk.receive({ amount: '-30.00', name: 'Müller & Söhne' });
    expect([line.suggestions[0].kind, reasonsOf(line.suggestions[0])]).toEqual(['REFUND', ['AMOUNT', 'PAYER_NAME']]);
    await acceptAndUndo(line, { cash: '100.00', revenue: '100.00' });
  });
});

describe('money in the books', () => {
  test('a refund and a reversal that were entered by hand', async () => {
    const [refunded, bounced] = [
      await desk.byHand('50', { receivedOn: '2026-02-01' }),
      await desk.byHand('70', { receivedOn: '2026-02-01' }),
    ];
    await desk.firm.mutate('refundPayment', {
      paymentId: refunded.id,
      amount: usd('20'),
      externalId: 'r',
      refundedOn: DAY,
    });
    await desk.firm.mutate('reversePayment', { paymentId: bounced.id, reason: 'Bounced', effectiveOn: DAY });
    for (const line of await desk.receive({ amount: '-20.00' }, { amount: '-70.00' })) {
      await acceptAndUndo(line, { cash: '30.00', 'customer-credit': '30.00' });
    }
  });

  test('several postings for one line, each only once', async () => {
    await desk.byHand('25');
    const entry = await desk.post('cash', 'revenue', '15');
    const [deposit, other] = await desk.receive({ amount: '40.00', text: 'Cheques' }, { amount: '15.00' });
    expect((await desk.accept(deposit)).match.postings).toHaveLength(2);
    const [onCash, onRevenue] = entry.entries;
    expect(await desk.refusal(other, { postingIds: [onCash.id] })).toMatchObject({
      code: 'DUPLICATE',
      conflictingId: deposit.id,
    });
    expect(await desk.refusal(other, { postingIds: [onRevenue.id] })).toMatchObject({ code: 'INVALID_INPUT' });
    expect(await desk.refusal(other, { postingIds: ['ent_x_1_1'] })).toMatchObject({ code: 'NOT_FOUND' });
    await desk.undo(deposit);
    const { unmatchedPostings } = await desk.firm.query(
      `{ unmatchedPostings(lineId: "${other.id}") { amount { amount } } }`,
    );
    expect(unmatchedPostings).toEqual([{ amount: { amount: '15.00' } }, { amount: { amount: '25.00' } }]);
  });

  test('is not booked again, unless the line is marked as separate', async () => {
    const payout = await desk.post('cash', 'stripe-clearing', '97');
    const [line] = await desk.receive({ amount: '97.00', name: 'Stripe Payments' });
    expect(line.suggestions.map(({ kind }: Reply) => kind)).toEqual(['IN_BOOKS', 'ACCOUNT']);
    const { input } = line.suggestions[1];
    expect(await desk.refusal(line, input)).toMatchObject({ code: 'DUPLICATE', conflictingId: payout.entries[0].id });
    await desk.match(line, { ...input, separate: true });
    expect(await desk.firm.balances()).toEqual({ cash: '194.00', 'stripe-clearing': '-194.00' });
  });

  test('is looked for on the first open day, if the line is of a closed period', async () => {
    const { number } = await desk.invoice('100');
    await desk.firm.mutate('closePeriod', { through: '2026-03-31' });
    await desk.byHand('100', { receivedOn: '2026-04-01' });
    await desk.post('disputes', 'cash', '7', '2026-04-01');
    const lines = await desk.receive({ amount: '100.00', text: number }, { amount: '-7.00' });
    expect(lines.map(({ suggestions }) => suggestions[0].kind)).toEqual(['IN_BOOKS', 'IN_BOOKS']);
    expect(await desk.refusal(lines[0], lines[0].suggestions[1].input)).toMatchObject({ code: 'DUPLICATE' });
  });

  test('cannot be named twice, as a posting and as a payment', async () => {
    const { id } = await desk.byHand('50');
    const [half, line] = await desk.receive({ amount: '50.00' }, { amount: '100.00' });
    const twice = { postingIds: half.suggestions[0].input.postingIds, movedPaymentIds: [id] };
    expect(await desk.refusal(line, twice)).toMatchObject({ code: 'INVALID_INPUT' });
  });

  test('a payment that was entered for another account moves', async () => {
    await desk.firm.mutate('settleInvoice', {
      invoiceId: (await desk.invoice('100')).id,
      accountCode: 'stripe-clearing',
      receivedOn: DAY,
    });
    const [line] = await desk.receive({ amount: '100.00', text: 'INV-000001' });
    expect(line.suggestions[0].kind).toBe('OTHER_ACCOUNT');
    await desk.accept(line);
    expect(await desk.firm.balances()).toEqual({ cash: '100.00', revenue: '100.00' });
  });

  async function paidInEuros(unitPrice: string) {
    const { id: invoiceId } = await desk.invoice(unitPrice, { currency: 'EUR' });
    return (await desk.firm.mutate('settleInvoice', { invoiceId, receivedOn: DAY })).payment.id;
  }

  test('foreign invoices that were marked as paid share the line that the bank converted', async () => {
    await paidInEuros('100');
    await paidInEuros('200');
    const [line] = await desk.receive({ amount: '320.00', charges: '10.00', text: 'INV-000001 INV-000002' });
    expect(line.suggestions[0].summary).toMatch(/^It is in the books as 300.00 EUR, .*: 2 payments from Müller/);
    const { match } = await desk.accept(line);
    expect(match.postings.map(({ amount }: Reply) => amount.amount).sort()).toEqual(['106.66', '213.34']);
    expect(await desk.firm.balances()).toEqual({ cash: '320.00', 'bank-fees': '10.00', 'currency-exchange': '330.00' });
    expect(await desk.firm.balances({ currency: 'EUR' })).toEqual({
      revenue: '300.00',
      'currency-exchange': '-300.00',
    });
  });

  test('undoing such a match takes the conversion back, so that the right line can have the payment', async () => {
    await paidInEuros('100');
    const text = 'INV-000001';
    const [wrong, right] = await desk.receive(
      { amount: '130.00', charges: '2.00', text },
      { amount: '125.00', text, on: '2026-03-11' },
    );
    await desk.accept(wrong);
    expect(await desk.undo(wrong)).toEqual([]);
    expect(await desk.firm.balances()).toEqual({});
    expect(await desk.firm.balances({ currency: 'EUR' })).toEqual({ cash: '100.00', revenue: '100.00' });

    const { match } = await desk.accept(await desk.line(right));
    expect(await desk.firm.balances()).toEqual({ cash: '125.00', 'currency-exchange': '125.00' });
    await desk.firm.mutate('reversePayment', { paymentId: match.postings[0].payment.id, reason: 'Recalled' });
    expect(await desk.undo(right)).toEqual([expect.stringMatching(/stays converted, because it has been reversed/)]);
    expect(await desk.firm.balances()).toEqual({});
  });

  test("the bank's word on what was sent decides between such a payment and an open invoice", async () => {
    const movedPaymentIds = [await paidInEuros('1000')];
    await desk.invoice('1150', { currency: 'EUR' });
    const name = 'Müller & Söhne GmbH';
    const [ofOpen, ofPaid] = await desk.receive(
      { amount: '1265.00', sent: 'EUR 1150.00', name },
      { amount: '1100.00', sent: 'EUR 1000.00', name, on: '2026-03-11' },
    );
    expect(ofOpen.suggestions[0].invoices).toEqual([{ number: 'INV-000002' }]);
    expect(ofOpen.suggestions.map(({ kind }: Reply) => kind)).not.toContain('OTHER_ACCOUNT');
    expect(ofPaid.suggestions[0].input).toEqual({ lineId: ofPaid.id, movedPaymentIds });
  });

  test('such a payment is not suggested if the bank says that a third currency was sent', async () => {
    await setRates(desk.firm, '2026-03-01 EUR 0.80', '2026-03-01 GBP 0.68');
    await paidInEuros('1000');
    await desk.invoice('850', { currency: 'GBP' });
    const [line] = await desk.receive({ amount: '1250.00', sent: 'GBP 850.00', name: 'Müller & Söhne GmbH' });
    expect(line.suggestions[0].invoices).toEqual([{ number: 'INV-000002' }]);
    expect(line.suggestions.map(({ kind }: Reply) => kind)).not.toContain('OTHER_ACCOUNT');
  });

  test('such a payment goes back beside a like one that a line has booked there', async () => {
    await desk.firm.mutate('createAccount', { code: 'euros', name: 'Euros', type: 'ASSET' });
    const euros = await newBank(desk.firm, { accountCode: 'euros', number: OTHER_IBAN, currency: 'EUR' });
    await euros.import(notification([{ amount: '100.00' }], OTHER_IBAN).replaceAll('USD', 'EUR'));
    await desk.match((await euros.lines('id'))[0], { payments: [{ customerId: desk.customerId }] });
    const amount = { amount: '100.00', currency: 'EUR' };
    const { id } = await desk.byHand('100', { amount, accountCode: 'euros', separate: true });
    const [line] = await desk.receive({ amount: '110.00' });
    await desk.match(line, { movedPaymentIds: [id] });
    expect(await desk.undo(line)).toEqual([]);
    expect(await desk.firm.balances({ currency: 'EUR' })).toEqual({ euros: '200.00', 'customer-credit': '200.00' });
  });

  test('such a payment that was entered for another account is moved and converted, and goes back there', async () => {
    await desk.firm.mutate('createAccount', { code: 'till', name: 'Till', type: 'ASSET' });
    const { id: invoiceId } = await desk.invoice('100', { currency: 'EUR' });
    await desk.firm.mutate('settleInvoice', { invoiceId, receivedOn: DAY, accountCode: 'till' });
    const [line] = await desk.receive({ amount: '110.00', text: 'INV-000001' });
    const { match } = await desk.accept(line);
    expect(await desk.firm.balances()).toEqual({ cash: '110.00', 'currency-exchange': '110.00' });
    expect(await desk.firm.balances({ currency: 'EUR' })).toEqual({
      revenue: '100.00',
      'currency-exchange': '-100.00',
    });

    await desk.firm.mutate('correctPayment', { paymentId: match.postings[0].payment.id });
    expect(await desk.undo(line)).toEqual([]);
    expect(await desk.firm.balances({ currency: 'EUR' })).toEqual({ till: '100.00', revenue: '100.00' });
  });

  test('such a payment is suggested only near the rate, and is converted only into a whole line', async () => {
    await setRates(desk.firm, '2026-03-01 EUR 0.80');
    const movedPaymentIds = [await paidInEuros('100')];
    // 100 / 0.80 = 125
    const name = 'Müller & Söhne GmbH';
    const [near, far] = await desk.receive({ amount: '123.00', name }, { amount: '60.00', name, on: '2026-03-11' });
    expect(near.suggestions[0].input).toEqual({ lineId: near.id, movedPaymentIds });
    expect(far.suggestions.map(({ kind }: Reply) => kind)).toEqual(['PAYMENT']);
    const withRest = { movedPaymentIds, splits: [{ accountCode: 'revenue' }] };
    expect(await desk.refusal(near, withRest)).toMatchObject({ code: 'CURRENCY_MISMATCH' });
  });

  test("a transfer between the firm's accounts is booked by one line, and found by the other", async () => {
    await desk.firm.mutate('createAccount', { code: 'savings', name: 'Savings', type: 'ASSET' });
    const savings = await newBank(desk.firm, { accountCode: 'savings', number: OTHER_IBAN });
    const [out] = await desk.receive({ amount: '-500.00', iban: OTHER_IBAN });
    await desk.accept(out);
    await savings.import(notification([{ amount: '500.00', on: '2026-03-11' }], OTHER_IBAN));
    await desk.accept(await desk.line((await savings.lines('id'))[0]));
    expect(await desk.undo(out)).toEqual([expect.stringContaining('other side')]);
    expect(await desk.firm.balances()).toEqual({ cash: '-500.00', savings: '500.00' });
  });
});

describe('parts', () => {
  test('splits may run against the line, and one takes the rest', async () => {
    const [line] = await desk.receive({ amount: '97.00' });
    await desk.match(line, { splits: [{ accountCode: 'stripe-clearing' }, { accountCode: 'disputes', share: '-3' }] });
    expect(await desk.firm.balances()).toEqual({ cash: '97.00', disputes: '3.00', 'stripe-clearing': '-100.00' });
    await desk.undo(line);
    expect(await desk.firm.balances({ asOf: DAY })).toEqual({});
  });

  test('a refusal names its part, and leaves nothing', async () => {
    const [line] = await desk.receive({ amount: '100.00' });
    const payment = { customerId: desk.customerId, share: '60' };
    const refusals = [
      [{}, 'INVALID_INPUT', ''],
      [{ payments: [payment] }, 'AMOUNT_MISMATCH', ''],
      [{ payments: [{ ...payment, share: '0.001' }] }, 'INVALID_INPUT', 'payments.0.share'],
      [{ payments: [{ ...payment, share: '110' }, { customerId: desk.customerId }] }, 'AMOUNT_MISMATCH', 'payments.1'],
      [{ payments: [payment, { customerId: 'cus_none' }] }, 'NOT_FOUND', 'payments.1.customerId'],
      [
        { payments: [payment], splits: [{ accountCode: 'customer-credit' }] },
        'CONTROL_ACCOUNT',
        'splits.0.accountCode',
      ],
      [{ splits: [{ accountCode: 'cash' }] }, 'INVALID_INPUT', 'splits.0.accountCode'],
      [{ splits: [{ accountCode: 'revenue' }, { accountCode: 'disputes' }] }, 'INVALID_INPUT', 'splits.1.share'],
    ] as const;
    for (const [input, code, field] of refusals) {
      const refusal = await desk.refusal(line, input);
      expect([refusal.code, refusal.field.slice(1).join('.')]).toEqual([code, field]);
    }
    expect(await desk.firm.balances()).toEqual({});
  });

  test('of two people who match one line at once, one succeeds', async () => {
    const [line] = await desk.receive({ amount: '100.00' });
    const other = await world.startServer();
    const input = { lineId: line.id, payments: [{ customerId: desk.customerId }] };
    const codes = await Promise.all(
      [desk.firm, desk.firm.on(other)].map((firm) => firm.refusal('matchBankLine', input)),
    );
    await other.close();
    expect(codes.sort()).toEqual(['DUPLICATE', undefined]);
    expect((await desk.firm.balances()).cash).toBe('100.00');
  });

  test('an ignored line is matched only once it is restored', async () => {
    const [line] = await desk.receive({ amount: '5.00' });
    const splits = [{ accountCode: 'revenue' }];
    await desk.firm.mutate('ignoreBankLine', { lineId: line.id });
    expect(await desk.refusal(line, { splits })).toMatchObject({ code: 'INVALID_INPUT' });
    await desk.firm.mutate('restoreBankLine', { lineId: line.id });
    expect((await desk.match(line, { splits })).status).toBe('MATCHED');
  });
});
