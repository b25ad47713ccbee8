import { unzipSync } from 'fflate';
import { getNamedType, isObjectType } from 'graphql';
import { declared } from '../../src/platform/features';
import { type Firm, type Reply, schema } from '../support/firm';
import { join } from '../support/people';
import { useWorld } from '../support/world';
import { upload, uploadLogo } from '../uploads/images';
import { ALLOW_LOOPBACK, everyRecord, idOf } from './records';
import { type Field, fieldsOf, idPaths, requestFor, rootFields, sampleArguments } from './samples';

const world = useWorld({ env: ALLOW_LOOPBACK });
let us: Firm, ourPerson: Firm, them: Firm, ours: Record<string, string>, theirs: Record<string, string>;

beforeAll(async () => {
  [us, them] = [await world.newFirm(), await world.newFirm()];
  [ours, theirs] = [await everyRecord(world, us), await everyRecord(world, them)];
  // They are one of theirs too, which must make no difference.
  ourPerson = await join(us, 'ADMIN', { email: (await join(them, 'ADMIN')).user.email });
  theirs.Logo = await uploadLogo(them, 'red');
  ours.Upload = (await upload(us, Buffer.from('Name\nOurs'))).id;
  theirs.Upload = (await upload(them, Buffer.from('Name\nTheirs'))).id;
});

/** The record that an argument names, where its own name does not say. */
const KINDS: Record<string, string> = {
  balanceTransactionId: 'StripeBalanceTransaction',
  deliveryId: 'WebhookDelivery',
  documentId: 'Invoice',
  endpointId: 'WebhookEndpoint',
  eventId: 'StripeEvent',
  'bankLines.importId': 'BankImport',
  'invoices.ids': 'Invoice',
  lineId: 'BankLine',
  movedPaymentIds: 'Payment',
  periodId: 'RecurringPeriod',
  replacesPaymentId: 'Payment',
  ruleId: 'BankRule',
  subjectId: 'Invoice',
  transactionId: 'LedgerTransaction',
  'updateInvoice.invoiceId': 'draft',
};

function kindAt(field: Field, path: string[]) {
  const name = path.at(-1)!;
  if (name === 'id') return field.name === 'node' ? 'Invoice' : getNamedType(field.type).name;
  const spelledOut = name.replace(/Ids?$/, '').replace(/^./, (first) => first.toUpperCase());
  return KINDS[`${field.name}.${name}`] ?? KINDS[name] ?? spelledOut;
}

/** A preview or a reconciliation has no `userErrors`. That of a file lists its `problems`, and any other throws its refusal. */
const isPreview = ({ name }: Field) => name.startsWith('preview') || name === 'bankReconciliation';

const listsProblems = ({ type }: Field) => fieldsOf(getNamedType(type)).some(({ name }) => name === 'problems');

const idArguments = rootFields.flatMap((root) =>
  idPaths(root.field.args).map((path) => ({ ...root, path, at: path.join('.') })),
);

test.each(idArguments)("$name finds nothing for another tenant's id in $at", async (each) => {
  const { operation, field, path, at } = each;
  const isPage = field.args.some(({ name }) => name === 'first');
  const select = operation === 'mutation' ? 'userErrors { code message field }' : isPage ? 'nodes { id }' : 'id';
  async function answerFor(id: string, caller = us) {
    const idAt = (here: string[]) => (here.join('.') === at ? id : idOf(ours, kindAt(field, here)));
    const variables: Reply = sampleArguments(field.args, idAt, path);
    if (field.name === 'createApiKey') variables.input.role = 'READER';
    if (field.name === 'assignStripeEvent' && at === 'input.eventId') variables.input.invoiceId = ours.Invoice;
    if (field.name === 'createBankRule') Object.assign(variables.input, { text: 'Fee', accountCode: 'revenue' });
    if (field.name === 'matchBankLine') {
      if (at === 'input.lineId') variables.input.splits = [{ accountCode: 'revenue' }];
      if (/refunds|returns/.test(at)) variables.input.lineId = ours.debitLine;
    }
    if (at === 'input.lines.invoiceLineId') variables.input.lines[0].net = '1.00';
    if (isPreview(field) && listsProblems(field))
      return JSON.stringify(await caller.query(requestFor(operation, field, 'problems { message field }'), variables));
    if (isPreview(field)) return (await caller.request(requestFor(operation, field), variables)).errors[0].message;
    const { result } = await caller.query(requestFor(operation, field, select), variables);
    return JSON.parse(JSON.stringify([result].flat()[0]).replaceAll(id, 'ID'));
  }

  const foreignId = idOf(theirs, kindAt(field, path));
  const answer = await answerFor(foreignId);
  expect(answer).toEqual(await answerFor(`${foreignId}0`));
  expect(answer).toEqual(await answerFor(foreignId, ourPerson));
  // The refusal must be about this id: any other would come before the check under test.
  const refusal = { userErrors: [expect.objectContaining({ field: expect.arrayContaining([path.at(-1)]) })] };
  const nothing = isPreview(field) ? expect.stringContaining(path.at(-1)!) : isPage ? { nodes: [] } : null;
  expect(answer).toEqual(operation === 'mutation' ? refusal : nothing);
});

test("`node` finds none of another tenant's records", async () => {
  for (const id of Object.values(theirs))
    for (const caller of [us, ourPerson])
      expect(await caller.query('query ($id: ID!) { node(id: $id) { id } }', { id })).toEqual({ node: null });
});

const types = Object.values(schema.getTypeMap()).filter(isObjectType);
const cursorFields = types
  .filter(({ name }) => name !== 'Subscription')
  .flatMap((type) => fieldsOf(type).map((field) => ({ type: type.name, field, name: field.name })))
  .filter(({ field }) => field.args.some(({ name }) => name === 'after'));

test.each(cursorFields)("$type.$name refuses another tenant's cursor", async ({ type, field }) => {
  const variables = { ...sampleArguments(field.args, () => 'none'), through: '2999-01-01' };
  async function ask(firm: Firm, records: Record<string, string>, after?: string) {
    function place(text: string) {
      if (type === 'BankReconciliation')
        return `node: bankReconciliation(bankAccountId: "${records.BankAccount}") { ${text} }`;
      return type === 'Query' ? text : `node(id: "${idOf(records, type)}") { ... on ${type} { ${text} } }`;
    }
    return firm.request(requestFor('query', field, 'pageInfo { endCursor }', place), { ...variables, after });
  }

  const { data } = await ask(them, theirs);
  const cursor = (data.node ?? data).result.pageInfo.endCursor;
  if (cursor) expect((await ask(them, theirs, cursor)).errors).toBeUndefined();
  for (const caller of [us, ourPerson]) {
    const { errors } = await ask(caller, ours, cursor ?? (await them.query('{ eventCursor }')).eventCursor);
    expect(errors).toMatchObject([{ extensions: { code: 'BAD_USER_INPUT' } }]);
  }
});

test('no field below the root takes an id, which these tests would miss', () => {
  const nested = types.filter(({ name }) => name !== 'Query' && name !== 'Mutation').flatMap(fieldsOf);
  expect(nested.filter(({ args }) => idPaths(args).length > 0).map(({ name }) => name)).toEqual([]);
});

test.each(['a key', 'a session'])("the routes give %s nothing of another tenant's", async (credential) => {
  const caller = credential === 'a key' ? us : ourPerson;
  for (const kind of ['Invoice', 'CreditNote']) {
    expect((await caller.fetch(`/documents/${ours[kind]}.pdf`)).status).toBe(200);
    expect((await caller.fetch(`/documents/${theirs[kind]}.pdf`)).status).toBe(404);
    const { pdfUrl } = await caller.read(kind, ours[kind]!, 'pdfUrl');
    const swapped = pdfUrl.replace(ours[kind], theirs[kind]);
    for (const url of [swapped, swapped.replace(us.tenantId, them.tenantId)])
      expect((await fetch(url)).status).toBe(403);
  }
  for (const { name, isOfOneCustomer } of declared('exports')) {
    const query = isOfOneCustomer ? `?customerId=${ours.Customer}` : '';
    const bytes = new Uint8Array(await (await caller.fetch(`/exports/${name}${query}`)).arrayBuffer());
    const text = String(Buffer.concat(name.endsWith('.zip') ? Object.values(unzipSync(bytes)) : [bytes]));
    expect(Object.values(ours).filter((id) => text.includes(id))).not.toEqual([]);
    expect(Object.values(theirs).filter((id) => text.includes(id))).toEqual([]);
  }
});

test("an idempotency key is the tenant's own", async () => {
  await them.mutate('createCustomer', { name: 'Theirs' }, { key: 'shared' });
  expect(await us.query('{ operation(idempotencyKey: "shared") { mutation } }')).toEqual({ operation: null });
  expect((await us.mutate('createCustomer', { name: 'Theirs' }, { key: 'shared' })).replayed).toBe(false);
});
