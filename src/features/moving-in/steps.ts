import { refuseFor, type UserError } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { inputErrorsOf } from '../../platform/writer/input-errors';
import type { Operation, Plain } from '../../platform/writer/operation';
import { quoted } from '../spreadsheets/words';

/** `Plain`, which cannot follow metadata to any depth. */
export type Given<Input> = Plain<Omit<Input, 'metadata'>> & Pick<Input, keyof Input & 'metadata'>;

export interface Steps<Input, Result, Loaded> {
  loaded: Loaded;
  /** Refuses an input that is wrong on its own. */
  check(input: Given<Input>): void;
  /** Runs the operation on one of the inputs, with its validation. If it is refused, it has staged nothing. */
  run(input: Given<Input>): Result;
}

/**
 * `books.run` for many inputs of an operation that has a `load`. It loads once for all, and only stages rows, so it
 * also works in a transaction that cannot write.
 */
export async function loadSteps<Input, Result extends object, Loaded>(
  books: Books,
  operation: Operation<Input, Result, Loaded>,
  inputs: Given<NoInfer<Input>>[],
): Promise<Steps<Input, Result, Loaded>> {
  const errors = new Map(inputs.map((input) => [input, inputErrorsOf(operation, input)]));
  const valid = inputs.filter((input) => errors.get(input)?.length === 0) as Input[];
  const loaded = (await operation.load?.(books.transaction, valid, Promise.resolve(books))) as Loaded;
  const check = (input: Given<Input>): void =>
    refuseFor((errors.get(input) ?? []).map((error) => withValue(error, input)));
  return {
    loaded,
    check,
    run(input) {
      check(input);
      return operation.decide(books, input as Input, loaded) as Result;
    },
  };
}

/** The API's callers see their own input beside the message. Whoever sends a file has to look for it. */
function withValue(error: UserError, input: unknown): UserError {
  const path = error.field?.slice(1) ?? [];
  const value = path.reduce<unknown>((parent, name) => Reflect.get(Object(parent) as object, name), input);
  const isQuoted = typeof value === 'string' && !error.message.includes(value);
  return isQuoted ? { ...error, message: `${error.message} The file has ${quoted(value)}.` } : error;
}
