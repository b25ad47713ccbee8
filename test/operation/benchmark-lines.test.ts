import {
  FieldsOnCorrectTypeRule,
  getNamedType,
  type GraphQLEnumType,
  type GraphQLInputObjectType,
  isObjectType,
  KnownArgumentNamesRule,
  parse,
  TypeInfo,
  validate,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { FEATURES } from '../../bench/lines';
import { lists } from '../../bench/lines/lists';
import { documentFor, schema } from '../../bench/schema';
import '../../src/features';
import { declared } from '../../src/platform/features';

const lines = [...FEATURES, lists].flatMap((feature) => feature.lines);
const documents = lines.flatMap((line) =>
  'path' in line ? [] : parse('query' in line ? `{ ${line.query} }` : documentFor(line.mutation)),
);

test('the benchmark has a line for every mutation and query, and for every other field that takes arguments', () => {
  const timed = new Set<string>();
  const info = new TypeInfo(schema);
  const note = visitWithTypeInfo(info, {
    Field: ({ name }) => void timed.add(`${info.getParentType()}.${name.value}`),
  });
  for (const document of documents) visit(document, note);

  const wanted = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter(({ name }) => !name.startsWith('__') && name !== 'Subscription')
    .flatMap((type) =>
      Object.values(type.getFields())
        .filter(({ args }) => args.length > 0 || type.name === 'Query')
        .map(({ name }) => `${type.name}.${name}`),
    );
  expect(wanted.filter((name) => !timed.has(name))).toEqual([]);
});

test('the benchmark has a line for every export', () => {
  const paths = lines.flatMap((line) => ('path' in line ? line.path.split('?')[0] : []));
  expect(
    declared('exports')
      .map(({ name }) => `/exports/${name}`)
      .filter((path) => !paths.includes(path)),
  ).toEqual([]);
});

test("the benchmark's lines name only fields and arguments that exist", () => {
  const rules = [FieldsOnCorrectTypeRule, KnownArgumentNamesRule];
  expect(documents.flatMap((document) => validate(schema, document, rules)).map(String)).toEqual([]);
});

test('the benchmark of lists has every order, and every filter but a list of ids', () => {
  const queries = lists.lines.flatMap((line) => ('query' in line ? line.query : []));
  const missing = ['invoices', 'payments', 'creditNotes', 'customers', 'transactions'].flatMap((name) => {
    const { args } = schema.getQueryType()!.getFields()[name]!;
    const inputOf = (argument: string) => getNamedType(args.find((each) => each.name === argument)?.type);
    const [order, filter] = [inputOf('orderBy'), inputOf('filter')] as GraphQLInputObjectType[];
    const keys = (getNamedType(order!.getFields().key!.type) as GraphQLEnumType).getValues();
    return [...keys, ...(filter ? Object.values(filter.getFields()) : args)]
      .filter((each) => !['first', 'after', 'last', 'before', 'ids'].includes(each.name))
      .filter(
        (each) => !queries.some((query) => query.startsWith(`${name}(`) && query.split(')')[0]!.includes(each.name)),
      )
      .map((each) => `${name}: ${each.name}`);
  });
  expect(missing).toEqual([]);
});
