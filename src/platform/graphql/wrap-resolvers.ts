import {
  defaultFieldResolver,
  getNullableType,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  isIntrospectionType,
  isListType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import { isOpenToCustomers } from '../access/policy';
import { isStaff } from '../access/principal';
import { closedToCustomers } from '../access/roles';
import type { Currency } from '../values/currency';
import { money } from '../values/money';
import type { Context } from './context';
import { COSTLY_BYTES } from './limits/allowance';
import { inSlices } from './limits/long-lists';
import { chargeList } from './limits/metering';

type Resolve = GraphQLFieldResolver<unknown, Context>;

/** Adds what holds for all fields of a kind. A type-graphql middleware would cost promises for every value. */
export function wrapResolvers(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      let resolve: Resolve = field.extensions.minorUnits
        ? asMoney(field.name)
        : (field.resolve ?? defaultFieldResolver);
      if (field.extensions.isCostly) resolve = costly(resolve);
      // The list of a bulk mutation holds committed outcomes, and its length is limited already.
      if (isListType(getNullableType(field.type)) && type !== schema.getMutationType()) resolve = metered(resolve);
      if (!isOpenToCustomers(type.name, field.name)) resolve = staffOnly(resolve);
      field.resolve = resolve;
    }
  }
}

function asMoney(name: string): Resolve {
  return (root) => {
    const row = root as Record<string, string | bigint | null>;
    const minorUnits = row[name] ?? null;
    return minorUnits === null ? null : money(BigInt(minorUnits), row.currency as Currency);
  };
}

function metered(resolve: Resolve): Resolve {
  return (root, args, context, info) => {
    const charged = (list: unknown): unknown => {
      if (!Array.isArray(list) || list.length === 0) return list;
      chargeList(context.reader.allowance, list, info);
      return inSlices(list, info);
    };
    const result = resolve(root, args, context, info);
    return result instanceof Promise ? result.then(charged) : charged(result);
  };
}

function costly(resolve: Resolve): Resolve {
  return (root, args, context, info) => {
    context.reader.allowance.charge(COSTLY_BYTES);
    return resolve(root, args, context, info);
  };
}

function staffOnly(resolve: Resolve): Resolve {
  return (root, args, context, info) => {
    if (isStaff(context.principal)) return resolve(root, args, context, info);
    if (isNonNullType(info.returnType)) throw closedToCustomers(`${info.parentType.name}.${info.fieldName}`);
    return null;
  };
}
