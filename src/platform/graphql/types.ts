// Shorthands for the type-graphql decorators that types repeat, and the interfaces that they implement.
import { Extensions, Field, ID, InterfaceType, ObjectType, registerEnumType } from 'type-graphql';
import { classOf, type EntityClass } from '../database/entity';
import { USER_ERROR_CODES, type UserError, type UserErrorCode } from '../values/refusal';
import { MoneyType } from './money';
import { all } from './rules';
import type { IdempotentPayload } from './submit';

export type Returns = NonNullable<Parameters<typeof Field>[0]>;

export function NullableField(returns: Returns, description: string): PropertyDecorator {
  return Field(returns, { nullable: true, description });
}

/** Shows a row's minor units, in the row's `currency`, as Money. */
export function MoneyField(description: string): PropertyDecorator {
  return all(
    Field(() => MoneyType, { description }),
    Extensions({ minorUnits: true }),
  );
}

export function NullableMoneyField(description: string): PropertyDecorator {
  return all(
    NullableField(() => MoneyType, description),
    Extensions({ minorUnits: true }),
  );
}

const unregisteredEnums: (() => void)[] = [];

/** Declares an enum whose values are their own names, from the description of each. A function may ask the features. */
export function enumOf<Name extends string>(
  name: string,
  description: string,
  values: Record<Name, string> | (() => Record<Name, string>),
): Record<string, string> {
  const type: Record<string, string> = {};
  unregisteredEnums.push(() => {
    const entries = Object.entries<string>(typeof values === 'function' ? values() : values);
    for (const [value] of entries) type[value] = value;
    const valuesConfig = Object.fromEntries(entries.map(([value, meaning]) => [value, { description: meaning }]));
    registerEnumType(type, { name, description, valuesConfig });
  });
  return type;
}

/** Call it once all features are loaded. */
export function registerEnums(): void {
  for (const register of unregisteredEnums.splice(0)) register();
}

@InterfaceType({
  description: 'A record that `node` can fetch by its id.',
  resolveType: (row: object) => classOf(row).name,
})
export abstract class Node {
  @Field(() => ID, { description: 'Ids carry their type: cus_…, inv_…, pay_…' })
  id!: string;
}

/** The object type that shows a record, under its entity's name. */
export function NodeType(
  entity: EntityClass,
  description: string,
  ...interfaces: (abstract new () => object)[]
): ClassDecorator {
  return ObjectType(entity.name, { description, implements: [Node, ...interfaces] });
}

export const UserErrorCodeEnum = enumOf(
  'UserErrorCode',
  'Why a mutation was refused. More values may come.',
  USER_ERROR_CODES,
);

@ObjectType('UserError', {
  description: "A refusal. Nothing changed, and the payload's objects are null.",
  simpleResolvers: true,
})
export class UserErrorType implements UserError {
  @Field(() => UserErrorCodeEnum, { description: 'The kind of refusal, for programs.' })
  code!: UserErrorCode;

  @Field(() => String, { description: 'Names the cause and what to do about it.' })
  message!: string;

  @NullableField(() => [String], 'Path to the argument at fault, such as ["input", "lines", "0", "quantity"].')
  field?: string[];

  @NullableField(() => ID, 'The record that stands in the way, such as the payment that already settled the invoice.')
  conflictingId?: string;
}

@InterfaceType('IdempotentPayload', {
  description: "A mutation's answer, the same for every request with one idempotency key.",
})
abstract class IdempotentPayloadType implements IdempotentPayload {
  @Field(() => Boolean, {
    description:
      'True when an earlier request with this key decided the outcome. Objects are the same ones, in their present state.',
  })
  replayed!: boolean;

  @Field(() => [UserErrorType], { description: 'Empty if the change was committed.' })
  userErrors!: UserError[];
}

export function PayloadType(description: string): ClassDecorator {
  return ObjectType({ description, implements: IdempotentPayloadType, simpleResolvers: true });
}
