// type-graphql makes each input an instance of its class, and searches all input types for each field of each object as
// it does. That took a twelfth of a bulk mutation's time, and more with each new type. So mutations get theirs from here.
// It has no option for that: even a custom decorator's argument is converted. So this changes its metadata, and
// test/api/library-shortcuts.test.ts fails if an upgrade makes that idle.
import { getNamedType, type GraphQLInputType, type GraphQLSchema, isInputObjectType } from 'graphql';
import { getMetadataStorage, type ResolverData } from 'type-graphql';
import type { EntityClass } from '../database/entity';
import { present } from '../values/collections';

type Convert = (value: unknown) => unknown;

/** Call it once the schema is built, for which type-graphql needs the arguments as they were declared. */
export function convertMutationInputs(schema: GraphQLSchema): void {
  const fields = present(schema.getMutationType()).getFields();
  for (const { schemaName, params = [] } of getMetadataStorage().mutations) {
    for (const param of params) {
      if (param.kind !== 'arg') continue;
      const argument = fields[schemaName]?.args.find(({ name }) => name === param.name);
      const convert = converterFor(present(argument).type) ?? ((value: unknown): unknown => value);
      const resolver = ({ args }: ResolverData): unknown => convert(args[param.name]);
      Object.assign(param, { kind: 'custom', resolver, options: {} });
    }
  }
}

/** For one value or a list. Undefined for a scalar or an enum, which stays as it is. */
function converterFor(type: GraphQLInputType): Convert | undefined {
  const named = getNamedType(type);
  if (!isInputObjectType(named)) return undefined;
  const inputClass = present(getMetadataStorage().inputTypes.find(({ name }) => name === named.name))
    .target as EntityClass;
  const nested = Object.values(named.getFields()).flatMap(({ name, type }) => {
    const convert = converterFor(type);
    return convert ? [{ name, convert }] : [];
  });
  return function convertValue(value): unknown {
    if (value === null || value === undefined) return value;
    if (Array.isArray(value)) return value.map(convertValue);
    const instance = Object.assign(new inputClass(), value) as Record<string, unknown>;
    for (const { name, convert } of nested) instance[name] &&= convert(instance[name]);
    return instance;
  };
}
