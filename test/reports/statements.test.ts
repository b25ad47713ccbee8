import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld({ clock: () => new Date('2025-11-15T12:00:00Z') });

const SEPTEMBER = 'from: "2025-09-01", through: "2025-09-30"';

/** A page, with its lines as their running balances. */
async function page(firm: Firm, owner: string, first: number, after?: string) {
  const data = await firm.query(
    `query ($after: String) { owner: ${owner} { statement(${SEPTEMBER}, first: ${first}, after: $after) {
      opening { amount } closing { amount } lines { balance { amount } } pageInfo { hasNextPage endCursor } } } }`,
    { after },
  );
  const { opening, closing, lines, pageInfo } = data.owner.statement;
  const balances = lines.map((line: Reply) => line.balance.amount);
  return { opening: opening.amount, closing: closing.amount, balances, ...pageInfo };
}

describe.each(['account', 'customer'])('the statement of one %s', (kind) => {
  /** Each invoice raises both the customer's balance and revenue, which is a credit account. */
  async function open() {
    const firm = await world.newFirm();
    const customerId = (await firm.customer()).id;
    const owner = kind === 'account' ? 'account(code: "revenue")' : `customer(id: "${customerId}")`;
    const bill = (unitPrice: string, day: string, currency = 'USD') =>
      firm.invoice({ customerId, unitPrice, currency, issuedOn: `2025-${day}` });
    return { firm, owner, bill };
  }

  test('runs in date order, not posting order, and in one currency', async () => {
    const { firm, owner, bill } = await open();
    await bill('100', '09-10');
    await bill('1000', '10-02');
    await bill('50', '09-20');
    await bill('7', '09-15', 'EUR');
    await bill('7', '08-15', 'EUR');

    expect(await page(firm, owner, 50)).toMatchObject({
      opening: '0.00',
      balances: ['100.00', '150.00'],
      closing: '150.00',
      hasNextPage: false,
    });
  });

  test('is not disturbed by postings backdated between its pages', async () => {
    const { firm, owner, bill } = await open();
    await bill('1000', '08-31');
    await bill('1', '09-01');
    await bill('2', '09-10');
    await bill('4', '09-10');
    await bill('8', '09-30');

    const first = await page(firm, owner, 2);
    for (const day of ['08-01', '09-05', '09-10', '09-20']) await bill('100', day);
    const second = await page(firm, owner, 2, first.endCursor);

    const ends = { opening: '1000.00', closing: '1015.00' };
    expect(first).toMatchObject({ ...ends, balances: ['1001.00', '1003.00'], hasNextPage: true });
    expect(second).toMatchObject({ ...ends, balances: ['1007.00', '1015.00'], hasNextPage: false });
    expect(await page(firm, owner, 0)).toMatchObject({ opening: '1100.00', closing: '1415.00', balances: [] });
  });

  test('refuses a cursor of another statement, an altered one, and a period that runs backwards', async () => {
    const { firm, owner, bill } = await open();
    await bill('1', '09-01');
    const { endCursor } = await page(firm, owner, 1);
    const altered = Buffer.from(Buffer.from(endCursor, 'base64url').toString().replace(' 100 ', ' x '));

    for (const [args, message] of [
      [`from: "2025-08-01", through: "2025-09-30", after: "${endCursor}"`, 'not a cursor'],
      [`${SEPTEMBER}, currency: "EUR", after: "${endCursor}"`, 'not a cursor'],
      [`${SEPTEMBER}, after: "${altered.toString('base64url')}"`, 'not a cursor'],
      [`${SEPTEMBER}, first: 251`, 'from 0 to 250'],
      ['from: "2025-09-30", through: "2025-09-01"', 'must not be before'],
    ] as const) {
      const { errors } = await firm.request(`{ ${owner} { statement(${args}) { opening { amount } } } }`);
      expect(errors).toMatchObject([
        { message: expect.stringContaining(message), extensions: { code: 'BAD_USER_INPUT' } },
      ]);
    }
  });
});

test("an account's lines hold their entries, even two of one transaction across a page break", async () => {
  const firm = await world.newFirm();
  await firm.mutate('postTransaction', {
    description: 'Capital',
    effectiveOn: '2025-09-03',
    entries: [
      { accountCode: 'cash', direction: 'DEBIT', amount: usd('10') },
      { accountCode: 'cash', direction: 'CREDIT', amount: usd('25') },
      { accountCode: 'opening-balances', direction: 'DEBIT', amount: usd('15') },
    ],
  });
  const { endCursor } = await page(firm, 'account(code: "cash")', 1);
  const { account } = await firm.query(`{ account(code: "cash") { statement(${SEPTEMBER}, after: "${endCursor}") {
    lines { balance { amount } entry { direction amount { amount } transaction { description } } } } } }`);

  expect(account.statement.lines).toEqual([
    {
      balance: { amount: '-15.00' },
      entry: { direction: 'CREDIT', amount: { amount: '25.00' }, transaction: { description: 'Capital' } },
    },
  ]);
});

test("a customer's lines link to their records, and moving credit about makes none", async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer()).id;
  const bill = (unitPrice: string, issuedOn: string) => firm.invoice({ customerId, unitPrice, issuedOn });
  const [one, two] = [await bill('100', '2025-09-01'), await bill('50', '2025-09-02')];
  await firm.invoice({ issuedOn: '2025-09-02' });
  const { payment } = await firm.mutate('recordPayment', {
    customerId,
    amount: usd('170'),
    externalId: 'bank-1',
    receivedOn: '2025-09-03',
    invoiceIds: [one.id, two.id],
  });
  const paymentId = payment.id;
  await firm.mutate('unallocatePayment', { paymentId, invoiceId: two.id, effectiveOn: '2025-09-04' });
  const { refund } = await firm.mutate('refundPayment', {
    paymentId,
    amount: usd('15'),
    externalId: 'bank-2',
    refundedOn: '2025-09-05',
  });
  await firm.mutate('failRefund', { refundId: refund.id, effectiveOn: '2025-09-06' });
  await firm.mutate('writeOffInvoice', { invoiceId: two.id, amount: usd('20'), effectiveOn: '2025-09-07' });
  const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId: two.id, issuedOn: '2025-09-08' });
  await firm.mutate('reversePayment', { paymentId, effectiveOn: '2025-09-09', reason: 'Bounced' });
  await firm.mutate('cancelInvoice', { invoiceId: one.id });

  const { customer } = await firm.query(`{ customer(id: "${customerId}") {
    statement(from: "2025-09-02", through: "2025-12-31") { opening { amount } closing { amount } lines {
      effectiveOn kind amount { amount } balance { amount } transaction { effectiveOn }
      invoice { id } payment { id } creditNote { id } refund { id } } } } }`);
  const { opening, closing, lines } = customer.statement;

  expect([opening.amount, closing.amount]).toEqual(['100.00', '0.00']);
  expect(
    lines.map((line: Reply) => [
      line.effectiveOn,
      line.kind,
      line.amount.amount,
      line.balance.amount,
      ...[line.invoice, line.payment, line.creditNote, line.refund].flatMap((record) => record?.id ?? []),
    ]),
  ).toEqual([
    ['2025-09-02', 'INVOICE', '50.00', '150.00', two.id],
    ['2025-09-03', 'PAYMENT', '-170.00', '-20.00', paymentId],
    ['2025-09-05', 'REFUND', '15.00', '-5.00', paymentId, refund.id],
    ['2025-09-06', 'REFUND_FAILURE', '-15.00', '-20.00', paymentId, refund.id],
    ['2025-09-07', 'WRITE_OFF', '-20.00', '-40.00', two.id],
    ['2025-09-08', 'CREDIT_NOTE', '-50.00', '-90.00', two.id, creditNote.id],
    ['2025-09-08', 'WRITE_OFF_UNDONE', '20.00', '-70.00', two.id, creditNote.id],
    ['2025-09-09', 'REVERSAL', '170.00', '100.00', one.id, paymentId],
    ['2025-11-15', 'CANCELLATION', '-100.00', '0.00', one.id],
  ]);
  for (const line of lines) expect(line.transaction.effectiveOn).toBe(line.effectiveOn);
});
