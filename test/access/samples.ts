// Builds valid requests from the schema, so that these tests cover a field from the day it is added.
import { randomUUID } from 'node:crypto';
import {
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLInputType,
  type GraphQLNamedType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
} from 'graphql';
import { schema } from '../support/firm';

export type Field = GraphQLField<unknown, unknown>;
type Inputs = readonly Pick<GraphQLInputField, 'name' | 'type'>[];

export const rootFields = (['query', 'mutation'] as const).flatMap((operation) =>
  Object.values((operation === 'query' ? schema.getQueryType() : schema.getMutationType())!.getFields()).map(
    (field) => ({ operation, field, name: field.name }),
  ),
);

const SCALARS: Record<string, () => unknown> = {
  Amount: () => '1.00',
  Boolean: () => false,
  CurrencyCode: () => 'USD',
  Date: () => '2020-01-01',
  Decimal: () => '1.5',
  Int: () => 1,
  String: () => randomUUID(),
};

/** The path of every ID among these arguments. */
export function idPaths(inputs: Inputs): string[][] {
  return inputs.flatMap(({ name, type }) => {
    const named = getNamedType(type);
    if (isInputObjectType(named)) return idPaths(Object.values(named.getFields())).map((path) => [name, ...path]);
    return named.name === 'ID' ? [[name]] : [];
  });
}

/** The required arguments, and the optional ones along one path. */
export function sampleArguments(inputs: Inputs, idAt: (path: string[]) => string, along: string[] = []) {
  function object(fields: Inputs, path: string[]): Record<string, unknown> {
    const isAlong = (name: string) => [...path, name].every((step, index) => step === along[index]);
    const wanted = fields.filter(({ name, type }) => isNonNullType(type) || isAlong(name));
    return Object.fromEntries(wanted.map(({ name, type }) => [name, value(type, [...path, name])]));
  }
  function value(wrapped: GraphQLInputType, path: string[]): unknown {
    const type = getNullableType(wrapped);
    if (isListType(type)) return [value(type.ofType, path)];
    if (isInputObjectType(type)) return object(Object.values(type.getFields()), path);
    if (isEnumType(type)) return type.getValues()[0]!.name;
    if (type.name === 'ID') return idAt(path);
    const sample = SCALARS[type.name];
    if (!sample) throw new Error(`Add a sample of the scalar ${type.name} to test/access/samples.ts.`);
    return sample();
  }
  return object(inputs, []);
}

/** A request for one field, with every argument as a variable. `wrap` puts a nested field in its place. */
export function requestFor(operation: string, field: Field, select = '__typename', wrap = (text: string) => text) {
  const list = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
  const variables = list(field.args.map(({ name, type }) => `$${name}: ${type}`));
  const args = list(field.args.map(({ name }) => `${name}: $${name}`));
  const selection = isLeafType(getNamedType(field.type)) ? '' : `{ ${select} }`;
  return `${operation} ${variables} { ${wrap(`result: ${field.name}${args} ${selection}`)} }`;
}

export function fieldsOf(type: GraphQLNamedType): Field[] {
  return 'getFields' in type ? Object.values(type.getFields()) : [];
}
