import type { GraphQLInterfaceType } from 'graphql';
import { roleFor } from '../../src/platform/access/roles';
import { apiSchema } from '../../src/platform/graphql/schema';
import { type Firm, schema } from '../support/firm';
import { join } from '../support/people';
import { useWorld } from '../support/world';
import { withNewKey } from './keys';
import { ALLOW_LOOPBACK, everyRecord, idOf } from './records';
import { fieldsOf, requestFor, rootFields, sampleArguments } from './samples';

const world = useWorld({ env: ALLOW_LOOPBACK });
let admin: Firm, writer: Firm, reader: Firm;
/** An admin, a writer and a reader of each kind. */
let callers: Record<'keys' | 'sessions', Firm[]>;

beforeAll(async () => {
  admin = await world.newFirm();
  writer = await withNewKey(admin, { role: 'WRITER' });
  reader = await withNewKey(admin);
  const sessions = await Promise.all(['ADMIN', 'WRITER', 'READER'].map((role) => join(admin, role)));
  callers = { keys: [admin, writer, reader], sessions };
});

/** Erasure, people, keys, endpoints, settings and the close. Stated here a second time, so that a wrong `@Access` fails. */
const FOR_ADMINS = /^erase|apiKey|(?<!pa)user|Codes$|webhook|stripe|^configure|^updateTenant$|(?<!Recurring)Period$/i;
const FOR_WRITERS = ['operation', 'previewBankStatement', 'previewSpreadsheetImport'];

test('every root field names the lowest role that may use it', () => {
  const roots = [apiSchema().getQueryType(), apiSchema().getMutationType(), apiSchema().getSubscriptionType()];
  const fields = roots.flatMap((type) => (type ? fieldsOf(type) : []));
  expect(fields.filter((field) => !roleFor(field)).map(({ name }) => `${name} needs @Access(role)`)).toEqual([]);
});

test('a root field with no rule is closed even to an admin', async () => {
  const field = apiSchema().getQueryType()!.getFields().tenant!;
  const { extensions } = field;
  field.extensions = {};
  const reply = await admin.request('{ tenant { id } }').finally(() => (field.extensions = extensions));
  expect(reply).toMatchObject({ status: 403, errors: [{ extensions: { code: 'FORBIDDEN' } }] });
});

test.each(rootFields)('$name is open to the right roles', async ({ operation, field, name }) => {
  const isForbidden = async (firm: Firm) => {
    const { status, errors } = await firm.request(
      requestFor(operation, field),
      sampleArguments(field.args, () => 'none'),
    );
    expect(status).not.toBe(401);
    return errors?.[0].extensions.code === 'FORBIDDEN';
  };
  const needsAdmin = FOR_ADMINS.test(name);
  const forbidden = [false, needsAdmin, needsAdmin || operation === 'mutation' || FOR_WRITERS.includes(name)];
  const [keys, sessions] = await Promise.all(
    Object.values(callers).map((firms) => Promise.all(firms.map(isForbidden))),
  );
  expect({ keys, sessions }).toEqual({ keys: forbidden, sessions: name === 'viewer' ? [true, true, true] : forbidden });
});

test('one forbidden field stops the whole request, however it is wrapped', async () => {
  const document = `
    mutation ($asAdmin: Boolean!) {
      createCustomer(idempotencyKey: "first", input: { name: "First" }) { replayed }
      ... on Mutation { ...more @include(if: $asAdmin) }
    }
    fragment more on Mutation { harmless: updateTenant(idempotencyKey: "second", input: { name: "Mine" }) { replayed } }`;
  expect(await writer.request(document, { asAdmin: true })).toMatchObject({
    status: 403,
    errors: [{ message: expect.stringContaining('ADMIN'), extensions: { code: 'FORBIDDEN', retryable: false } }],
  });
  expect(await writer.query(document, { asAdmin: false })).toEqual({ createCustomer: { replayed: false } });
});

test('`node` gives each role the records that its own root fields would', async () => {
  const records = await everyRecord(world, admin);
  for (const { name } of schema.getPossibleTypes(schema.getType('Node') as GraphQLInterfaceType)) {
    const found = (firm: Firm) => firm.read(name, idOf(records, name), '__typename');
    const forStaff = FOR_ADMINS.test(name) ? null : { __typename: name };
    for (const firms of Object.values(callers))
      expect([name, ...(await Promise.all(firms.map(found)))]).toEqual([
        name,
        { __typename: name },
        forStaff,
        forStaff,
      ]);
  }
});

test('the event about a key shows that key to admins alone', async () => {
  const { keyId } = await withNewKey(admin, { name: 'Till' });
  const query = '{ recentEvents(first: 1) { nodes { type subject { id } data } } }';
  expect((await admin.query(query)).recentEvents.nodes).toMatchObject([
    { type: 'api_key.created', subject: { id: keyId }, data: { name: 'Till' } },
  ]);
  expect((await writer.query(query)).recentEvents.nodes).toEqual([
    { type: 'api_key.created', subject: null, data: null },
  ]);
});

test("neither a replay nor `operation` shows a writer an admin's outcome", async () => {
  const input = { name: 'Key', role: 'READER' };
  const { apiKey } = await admin.mutate('createApiKey', input, { key: 'by admin' });
  const { customer } = await admin.mutate('createCustomer', { name: 'Shared' }, { key: 'for writers' });
  const resultOf = async (firm: Firm, key: string) =>
    (await firm.query('query ($key: String!) { operation(idempotencyKey: $key) { result { id } } }', { key }))
      .operation;

  expect(await resultOf(admin, 'by admin')).toEqual({ result: { id: apiKey.id } });
  expect(await resultOf(writer, 'by admin')).toBeNull();
  expect(await resultOf(writer, 'for writers')).toEqual({ result: { id: customer.id } });
  await expect(writer.attempt('createApiKey', input, { key: 'by admin' })).rejects.toThrow('FORBIDDEN');
});

test('a writer can look up every mutation that it may run', async () => {
  const customerId = (await writer.customer()).id;
  for (const { field, name } of rootFields.filter(({ operation }) => operation === 'mutation')) {
    const variables = sampleArguments(field.args, (path) => (path.at(-1) === 'customerId' ? customerId : 'none'));
    await admin.request(requestFor('mutation', field), variables);
    const key = /"idempotencyKey":"(.*?)"/.exec(JSON.stringify(variables))![1];
    const lookUp = 'query ($key: String!) { operation(idempotencyKey: $key) { mutation } }';
    const stored = await admin.query(lookUp, { key });
    expect([name, await writer.query(lookUp, { key })]).toEqual([
      name,
      FOR_ADMINS.test(name) ? { operation: null } : stored,
    ]);
  }
});
