import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { getNamedType, type GraphQLInterfaceType, isNonNullType, isObjectType } from 'graphql';
import '../../src/features';
import { customerFieldsOf, isOpenToCustomers } from '../../src/platform/access/policy';
import { declared } from '../../src/platform/features';
import { apiSchema } from '../../src/platform/graphql/schema';
import { fieldsOf } from './samples';

const schema = apiSchema();
const visibilities = declared('visibility');

test('the records that features declare are exactly the types that `node` can return', () => {
  const records = visibilities.flatMap(({ records = [] }) => records.map(({ entity }) => entity));
  const nodeTypes = schema.getPossibleTypes(schema.getType('Node') as GraphQLInterfaceType);
  expect(records.map(({ name }) => name).sort()).toEqual(nodeTypes.map(({ name }) => name).sort());
  expect(new Set(records.map(({ idPrefix }) => idPrefix)).size).toBe(records.length);
});

test('no entity has two rules for its rows, or two views', () => {
  for (const part of ['customerRows', 'customerViews'] as const) {
    const names = visibilities.flatMap((each) => each[part]?.map(({ entity }) => entity.name) ?? []);
    expect(names).toEqual([...new Set(names)]);
  }
});

test('the event types that features declare are exactly those that they emit', () => {
  const folder = join(__dirname, '../../src/features');
  // A type is written either in the call or in a function or table that is typed as giving one.
  const emitted = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !['feature.ts', 'visibility.ts'].includes(basename(path)))
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .flatMap(
      (source) =>
        source.match(/(?:\.emit\(|(?:\.announce|emitAbout)\(books,)[^,)]*|\bEventType\b[^\n]*\{$.*?^\}/gms) ?? [],
    )
    .flatMap((code) => code.match(/(?<=')\w+\.\w+(?=')/g) ?? []);
  expect([...declared('eventTypes')].sort()).toEqual([...new Set(emitted)].sort());
  const opened = visibilities.flatMap(({ customerEvents }) => customerEvents?.types ?? []);
  expect(declared('eventTypes')).toEqual(expect.arrayContaining(opened));
});

test("the fields that are open to customers agree with the schema's descriptions", () => {
  const isPaging = (typeName: string) => /(Connection|Edge)$/.test(typeName);
  const reachable = new Set([
    'Node',
    ...visibilities.flatMap(({ customerFields = {} }) => Object.keys(customerFields)),
  ]);
  const faults: string[] = [];
  for (const typeName of reachable) {
    const type = schema.getType(typeName);
    const fields = type ? fieldsOf(type) : [];
    const listed = customerFieldsOf(typeName);
    if (!listed && !isPaging(typeName)) faults.push(`Add ${typeName} to customerFields`);
    for (const name of listed ?? [])
      if (!fields.some((field) => field.name === name)) faults.push(`${typeName}.${name} is not in the schema`);
    for (const { name, type: returns, description } of fields) {
      const isForStaff = description!.includes('Staff only');
      if (isOpenToCustomers(typeName, name)) {
        if (isForStaff) faults.push(`${typeName}.${name} is for staff only, but is in customerFields`);
        if (isObjectType(getNamedType(returns))) reachable.add(getNamedType(returns).name);
      } else if (typeName !== 'Query' && !isNonNullType(returns) && !isForStaff) {
        faults.push(`Add ${typeName}.${name} to customerFields, or say "Staff only." of it`);
      }
    }
  }
  expect(faults).toEqual([]);
});
