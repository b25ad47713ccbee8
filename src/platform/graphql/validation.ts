import type { ResolverData } from 'type-graphql';
import { getOrCreate } from '../values/collections';
import { checkArgument } from '../writer/input-errors';
import { NullableField, type Returns } from './types';

const clearable = new WeakMap<object, Set<string | symbol>>();

/** Null clears this field. In any other, null means the same as leaving it out. */
export function ClearableField(returns: Returns, description: string): PropertyDecorator {
  return (prototype, name) => {
    NullableField(returns, description)(prototype, name);
    getOrCreate(clearable, prototype, () => new Set()).add(name);
  };
}

/** `ClearableField` for fields that the input inherits. */
export function Clearable(names: readonly string[]): ClassDecorator {
  return ({ prototype }) => {
    for (const name of names) getOrCreate(clearable, prototype as object, () => new Set()).add(name);
  };
}

/** Removes the nulls that mean nothing, so that they reach neither the fingerprint nor the service. */
export function dropIdleNulls(input: unknown): void {
  if (typeof input !== 'object' || input === null) return;
  if (Array.isArray(input)) {
    for (const item of input) dropIdleNulls(item);
    return;
  }
  const prototype = Object.getPrototypeOf(input) as object | null;
  // Inputs are class instances. A plain object is the caller's JSON, which stays as it is.
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return;
  const fields = input as Record<string, unknown>;
  for (const name in fields) {
    if (fields[name] !== null) dropIdleNulls(fields[name]);
    else if (!clearable.get(prototype)?.has(name)) fields[name] = undefined;
  }
}

/** A read has no `userErrors`, so its bad arguments are thrown. A mutation's are answered by `submit`. */
export function validateReadArgument(argument: unknown, _type: unknown, { info }: ResolverData): void {
  if (info.parentType === info.schema.getMutationType()) return;
  checkArgument(argument);
}
