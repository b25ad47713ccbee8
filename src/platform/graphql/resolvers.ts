// Shorthands for the type-graphql decorators that resolvers repeat.
import { Arg, Ctx, Extensions, FieldResolver, ID, Query } from 'type-graphql';
import type { Role } from '../access/principal';
import { CurrencyScalar, DateScalar } from './scalars';
import type { Returns } from './types';

export type ArgumentDecorator = ReturnType<typeof Ctx>;

/** The lowest role that may use a root field. */
export function Access(role: Role): MethodDecorator {
  return Extensions({ access: role });
}

function both(first: MethodDecorator, second: MethodDecorator): MethodDecorator {
  return (target, name, descriptor) => {
    for (const decorate of [first, second]) decorate(target, name, descriptor);
  };
}

/** A `@Query` with its `@Access`. */
export function QueryFor(
  role: Role,
  returns: Returns,
  description: string,
  { nullable = false } = {},
): MethodDecorator {
  return both(Query(returns, { nullable, description }), Access(role));
}

/** A query that adds up much of the books. Few run at once, so that they leave room for small queries. */
export function ReportFor(role: Role, returns: Returns, description: string): MethodDecorator {
  return both(QueryFor(role, returns, description), Extensions({ isReport: true }));
}

/** A `@FieldResolver` that reads the database, as opposed to one that its parent's row answers. */
export function Relation(returns: Returns, description: string, { nullable = false } = {}): MethodDecorator {
  return both(FieldResolver(returns, { nullable, description }), Extensions({ readsDatabase: true }));
}

export function NullableRelation(returns: Returns, description: string): MethodDecorator {
  return Relation(returns, description, { nullable: true });
}

/** For a field that takes statements or real work for each parent, which pages and aliases would multiply. */
export function Costly(): MethodDecorator {
  return Extensions({ isCostly: true });
}

export function Reads(): ArgumentDecorator {
  return Ctx('reader');
}

export function IdArg(): ArgumentDecorator {
  return Arg('id', () => ID, { description: "The record's id." });
}

export function CurrencyArg(): ArgumentDecorator {
  return Arg('currency', () => CurrencyScalar, {
    nullable: true,
    description: "Picks one currency, and never converts. Defaults to the tenant's.",
  });
}

export function AsOfArg(): ArgumentDecorator {
  return Arg('asOf', () => DateScalar, {
    nullable: true,
    description: 'Counts what took effect up to the end of this day. Left out: everything.',
  });
}
