import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { withNewKey } from './keys';

const world = useWorld();
let firm: Firm, portal: Firm;
let customerId: string, invoiceId: string, invoiceLineId: string;

beforeEach(async () => {
  firm = await world.newFirm({ name: 'Harbour Studio' });
  customerId = (await firm.customer()).id;
  const invoice = await firm.invoice({ customerId, issuedOn: '2020-01-10' });
  [invoiceId, invoiceLineId] = [invoice.id, invoice.lines[0].id];
  portal = await withNewKey(firm, { customerId });
});

const QUERY = `query ($id: ID!, $from: Date!, $through: Date! = "2020-12-31", $first: Int, $after: String) { customer(id: $id) {
  statement(from: $from, through: $through, first: $first, after: $after) {
    opening { amount } closing { amount } totalCount isOutdated pageInfo { endCursor hasNextPage }
    lines { kind amount { amount } balance { amount } invoice { status } } } } }`;
const statement = async (key: Firm, variables: object = {}) =>
  (await key.query(QUERY, { id: customerId, from: '2020-01-01', ...variables })).customer?.statement;
const linesOf = ({ lines }: Reply) =>
  lines.map(({ kind, amount, balance }: Reply) => [kind, amount.amount, balance.amount]);

test('the statement shows a debt that was written off as owed, whatever later takes its place', async () => {
  await firm.mutate('writeOffInvoice', { invoiceId, effectiveOn: '2020-02-01' });
  await firm.mutate('issueCreditNote', { invoiceId, issuedOn: '2020-03-01', lines: [{ invoiceLineId, net: '10' }] });
  const payment = { customerId, amount: usd('30'), externalId: 'wire', receivedOn: '2020-04-01' };
  await firm.mutate('recordPayment', { ...payment, invoiceIds: [invoiceId] });

  const whole = await statement(portal);
  expect(linesOf(whole)).toEqual([
    ['INVOICE', '100.00', '100.00'],
    ['CREDIT_NOTE', '-10.00', '90.00'],
    ['PAYMENT', '-30.00', '60.00'],
  ]);
  expect(whole).toMatchObject({ opening: { amount: '0.00' }, closing: { amount: '60.00' }, totalCount: 3 });
  expect((await statement(portal, { from: '2020-02-15' })).opening.amount).toBe('100.00');
  expect((await statement(portal, { through: '2020-02-15' })).closing.amount).toBe('100.00');
  expect(await statement(firm)).toMatchObject({ closing: { amount: '0.00' }, totalCount: 6 });
});

test("nothing in it, not even a cursor, changes with a write-off or with other customers' business", async () => {
  await firm.invoice({ customerId, issuedOn: '2020-01-20' });
  const read = async () => {
    const page = await statement(portal, { first: 1 });
    return [page, await statement(portal, { first: 1, after: page.pageInfo.endCursor })];
  };
  const before = await read();

  await firm.mutate('writeOffInvoice', { invoiceId, effectiveOn: '2020-01-15' });
  await firm.invoice({ issuedOn: '2020-01-12' });

  expect(await read()).toEqual(before);
  expect(await statement(portal, { first: 1, after: before[0].pageInfo.endCursor })).toEqual(before[1]);
});

test("it opens neither another customer's statement nor a page of the staff's", async () => {
  const { customer } = await firm.invoice();
  expect(await statement(portal, { id: customer.id })).toBeUndefined();

  const after = (await statement(firm)).pageInfo.endCursor;
  const { errors } = await portal.request(QUERY, { id: customerId, from: '2020-01-01', after });
  expect(errors).toMatchObject([{ extensions: { code: 'BAD_USER_INPUT' } }]);
});

test('a customer with no history has an empty statement', async () => {
  const { id } = await firm.customer();
  expect(await statement(await withNewKey(firm, { customerId: id }), { id })).toMatchObject({
    lines: [],
    totalCount: 0,
  });
});

test("howToPay gives today's account, and the rest of the settings stay closed", async () => {
  const details = { paymentInstructions: 'Quote the number.', bankDetails: { iban: 'DE89370400440532013000' } };
  await firm.mutate('updateTenant', details);

  expect(await portal.query('{ howToPay { name paymentInstructions bankDetails { iban } } }')).toEqual({
    howToPay: { name: 'Harbour Studio', ...details },
  });
  expect((await portal.request('{ tenant { name } }')).status).toBe(403);
});
