import { finishErasures } from '../../src/features/erasure/finish-erasure';
import { deliverWebhooks } from '../../src/features/webhooks/jobs';
import { withNewKey } from '../access/keys';
import { newDesk } from '../banking/matching/desk';
import { doEmailJobs, emailsOf, MailServer, smtpError } from '../email/mail-server';
import { storeTexts } from '../search/support';
import { connectStripe, Intent } from '../stripe/account';
import { eventually } from '../support/eventually';
import { type Firm, usd } from '../support/firm';
import { isDue } from '../support/jobs';
import { holdHeadLock } from '../support/locks';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { type TestServer, useWorld } from '../support/world';
import { beginErasure, dumpedRows, erase, ERASED, problemsOf } from './support';

const world = useWorld();
const startReceiver = useReceivers();
const mailServer = new MailServer();
let other: TestServer;

beforeAll(async () => {
  other = await world.startServer({ env: { ...ALLOW_LOOPBACK, ...(await mailServer.start()) } });
});
afterAll(() => mailServer.stop());

const ZELDA = { name: 'Zelda Quixote', email: 'quixote@example.com' };
const tablesNaming = async (firm: Firm) => Object.keys(await dumpedRows(world.databaseUrl, firm, /quixote/i));

async function paidUp() {
  const firm = await world.newFirm();
  const customerId = (await firm.customer(ZELDA)).id;
  const invoice = await firm.invoice({ customerId });
  const { payment } = await firm.mutate('settleInvoice', { invoiceId: invoice.id });
  return { firm, customerId, invoice, payment };
}

describe('it is refused while', () => {
  async function expectRefusal(firm: Firm, customerId: string, conflictingId: string, code = 'MONEY_OWED') {
    const { userErrors } = await firm.attempt('eraseCustomer', { customerId });
    expect(userErrors).toMatchObject([{ code, conflictingId, field: ['input', 'customerId'] }]);
    expect(await firm.read('Customer', customerId, 'name erasure { obstacles { message } }')).toEqual({
      name: ZELDA.name,
      erasure: { obstacles: [{ message: userErrors[0].message }] },
    });
  }

  test('they owe anything, in any currency, until it is written off', async () => {
    const { firm, customerId } = await paidUp();
    const { id: invoiceId } = await firm.invoice({ customerId, currency: 'JPY', unitPrice: '1' });
    await expectRefusal(firm, customerId, invoiceId);
    await firm.mutate('writeOffInvoice', { invoiceId });
    await erase(firm, customerId);
  });

  test('they have credit, or must give a refund back', async () => {
    const { firm, customerId } = await paidUp();
    const { payment } = await firm.mutate('recordPayment', { customerId, amount: usd('0.01'), externalId: 'in' });
    await expectRefusal(firm, customerId, payment.id);
    await firm.mutate('refundPayment', { paymentId: payment.id, amount: usd('0.01'), externalId: 'out' });
    await firm.mutate('reversePayment', { paymentId: payment.id, reason: 'Bounced' });
    await expectRefusal(firm, customerId, payment.id);
  });

  test('Stripe holds money for them that is not booked', async () => {
    const { firm, stripe } = await connectStripe(world);
    const customerId = (await firm.customer(ZELDA)).id;
    await stripe.send(new Intent().succeeded((await firm.draft({ customerId })).id));
    await expectRefusal(firm, customerId, (await stripe.events('WAITING'))[0].id);
  });

  test('a file is being imported', async () => {
    const { firm, customerId } = await paidUp();
    await world.sql(
      `INSERT INTO spreadsheet_imports SELECT * FROM jsonb_populate_record(NULL::spreadsheet_imports, $1)`,
      [{ ...RUNNING_IMPORT, tenant_id: firm.tenantId }],
    );
    await expectRefusal(firm, customerId, 'imp_1', 'INVALID_INPUT');
  });
  // prettier-ignore
  const RUNNING_IMPORT = {
    id: 'imp_1', kind: 'CUSTOMERS', status: 'RUNNING', upload_id: 'upl_1', choices: {}, actor: 'test', row_count: 1,
    added: 0, known: 0, skipped: 0, bad: 0, problems: [], notes: [], created_at: '2026-01-01',
  };
});

test("only the firm's admins export a customer's data, and only its own customers'", async () => {
  const [{ firm, customerId }, stranger] = [await paidUp(), await world.newFirm()];
  const path = `/exports/customer-data.zip?customerId=${customerId}`;
  for (const input of [{ role: 'WRITER' }, { customerId }]) {
    expect((await (await withNewKey(firm, input)).fetch(path)).status).toBe(403);
  }
  expect(await (await stranger.fetch(path)).text()).toContain('There is no such customer');
  for (const query of ['', '?customerId=', '?customerId=%00']) {
    const response = await firm.fetch(`/exports/customer-data.zip${query}`);
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('needs `customerId`')]);
  }
});

describe('at the same moment as', () => {
  /** Both wait for the tenant's lock on different servers, and get it in this order. */
  async function inTurn(firm: Firm, ...requests: [mutation: string, input: object][]) {
    const lock = await holdHeadLock(world, firm.tenantId);
    const codes = [];
    for (const [index, request] of requests.entries()) {
      codes.push(firm.on([world.server, other][index]!).refusal(...request));
      await lock.waiters(index + 1);
    }
    await lock.release();
    return Promise.all(codes);
  }

  test('a payment: money that came first stops it, and money that comes later is still booked', async () => {
    const { firm, customerId } = await paidUp();
    const pay = (id: string): [string, object] => [
      'recordPayment',
      { customerId: id, amount: usd('5'), externalId: id },
    ];
    expect(await inTurn(firm, pay(customerId), ['eraseCustomer', { customerId }])).toEqual([undefined, 'MONEY_OWED']);

    const { id } = await firm.customer();
    expect(await inTurn(firm, ['eraseCustomer', { customerId: id }], pay(id))).toEqual([undefined, undefined]);
    expect((await firm.balances())['customer-credit']).toBe('10.00');
    expect(await problemsOf(other, firm)).toEqual([]);
  });

  test('a draft: one that came first is erased, and a later one is neither made nor sent', async () => {
    const firm = await world.newFirm();
    const lines = [{ description: 'For Quixote', unitPrice: '1' }];
    const [first, second, third] = await Promise.all([1, 2, 3].map(async () => (await firm.customer(ZELDA)).id));
    const invoiceId = (await firm.draft({ customerId: third, lines })).id;
    const eraseOf = (customerId: string): [string, object] => ['eraseCustomer', { customerId }];
    expect([
      await inTurn(firm, ['createInvoice', { customerId: first, lines }], eraseOf(first)),
      await inTurn(firm, eraseOf(second), ['createInvoice', { customerId: second, lines }]),
      await inTurn(firm, eraseOf(third), ['sendInvoice', { invoiceId }]),
    ]).toEqual([
      [undefined, undefined],
      [undefined, 'CUSTOMER_ERASED'],
      [undefined, 'CUSTOMER_ERASED'],
    ]);
    for (const customerId of [first, second, third]) await erase(firm, customerId);
    expect(await tablesNaming(firm)).toEqual([]);
  });

  test('itself: every caller gets the same answer', async () => {
    const { firm, customerId } = await paidUp();
    await firm.draft({ customerId, memo: ZELDA.name });
    const options = (index: number) => ({ key: `key ${index % 3}`, select: 'customer { id erasedAt }' });
    const replies = await Promise.all(
      [0, 1, 2, 3, 4, 5].map((index) =>
        firm.on(index % 2 ? other : world.server).mutate('eraseCustomer', { customerId }, options(index)),
      ),
    );
    expect(new Set(replies.map(({ customer }) => JSON.stringify(customer))).size).toBe(1);
    await erase(firm, customerId);
    const types = (await firm.list('events', 'type')).map(({ type }) => type);
    expect(types.slice(-3)).toEqual(['customer.erased', 'invoice.cancelled', 'customer.erasure_completed']);
    expect([...other.logs, ...world.server.logs].filter(({ err }) => err)).toEqual([]);
  });

  test('an email that is not queued yet: it gets no address', async () => {
    const { firm, customerId, invoice } = await paidUp();
    await erase(firm, customerId);
    await doEmailJobs(other.services, firm);
    expect(await emailsOf(firm, invoice)).toMatchObject([{ status: 'NO_ADDRESS', recipient: null }]);
    expect(await tablesNaming(firm)).toEqual(['invoices']);
  });

  test('an email that waits: it is not sent, even before the erasure has reached it', async () => {
    const { firm, customerId, invoice } = await paidUp();
    await firm.on(other).mutate('emailInvoice', { invoiceId: invoice.id, recipient: 'waits@example.com' });
    await beginErasure(world.server, firm, customerId);
    await doEmailJobs(other.services, firm);
    expect((await emailsOf(firm, invoice))[0]).toMatchObject({ status: 'WITHDRAWN' });
    expect(mailServer.to('waits@example.com')).toEqual([]);
  });

  test.each([
    ['SENT', undefined],
    ['WITHDRAWN', smtpError(451, 'Later, Quixote')],
  ])('an email that the mail server is taking: it ends as %s, without the address', async (status, error) => {
    const { firm, customerId, invoice } = await paidUp();
    mailServer.answers.set(ZELDA.email, async () => {
      await erase(firm, customerId);
      if (error) throw error;
    });
    await doEmailJobs(other.services, firm);
    expect(await emailsOf(firm, invoice)).toMatchObject([{ status, attemptCount: 1, nextAttemptAt: null }]);
    expect(await tablesNaming(firm)).not.toContain('emails');
  });

  test("a webhook: the receiver's reply is not stored", async () => {
    const firm = (await world.newFirm()).on(other);
    const receiver = await startReceiver(async ({ event }, response) => {
      await erase(firm, event.data.id);
      response.end(`Noted for ${ZELDA.name}`);
    });
    await firm.mutate('createWebhookEndpoint', {
      url: receiver.url,
      eventTypes: ['customer.created', 'customer.erased'],
    });
    await firm.customer(ZELDA);
    const worker = await world.startServer({ env: ALLOW_LOOPBACK, worker: [deliverWebhooks] });
    await eventually(async () =>
      expect(await firm.list('webhookDeliveries', 'status')).toEqual(Array(2).fill({ status: 'DELIVERED' })),
    );
    await worker.close();
    expect(receiver.requests[0]!.event.data.name).toBe(ZELDA.name);
    expect(await tablesNaming(firm)).toEqual([]);
  });
});

test('money that arrives later is booked, and teaches no bank account', async () => {
  const desk = await newDesk(world);
  const invoice = await desk.invoice('100.00');
  const { payment } = await desk.firm.mutate('settleInvoice', { invoiceId: invoice.id, receivedOn: '2026-03-01' });
  await erase(desk.firm, desk.customerId);
  await desk.firm.mutate('reversePayment', { paymentId: payment.id, reason: 'Bounced', effectiveOn: '2026-03-01' });
  await desk.receive({ amount: '100.00', text: invoice.number, iban: 'NL91ABNA0417164300' });
  expect(await desk.due(invoice)).toBe('0.00');
  expect(Object.keys(await dumpedRows(world.databaseUrl, desk.firm, /0417164300/))).toEqual(['bank_lines', 'uploads']);
  expect(await desk.problems()).toEqual([]);
});

test('the books verify after each step, and a worker finishes what a crash left', async () => {
  const { firm, customerId } = await paidUp();
  await firm.draft({ customerId, memo: ZELDA.name, metadata: ZELDA });
  await storeTexts(other, firm);
  const goOn = await beginErasure(other, firm, customerId);
  for (let step = 0; step < 5; step++) {
    expect(await problemsOf(other, firm)).toEqual([]);
    await goOn(1);
  }
  const read = async () =>
    (await firm.query(`{ ${ERASED.replace('customer', `customer(id: "${customerId}")`)} }`)).customer;
  expect((await read()).erasure.completedAt).toBeNull();

  const worker = await world.startServer({ worker: [finishErasures] });
  await eventually(async () => expect((await read()).erasure.completedAt).not.toBeNull());
  expect(await isDue(worker.services, finishErasures, firm.tenantId)).toBe(false);
  await worker.close();
  expect(await tablesNaming(firm)).toEqual(['invoices']);
});
