// For an operation that is made of others.
import { getOrCreate } from '../values/collections';
import { type InputPath, Refusal, refuseFor, type UserError } from '../values/refusal';
import type { Books } from './books';
import { inputErrorsOf } from './input-errors';
import type { Operation, Plain } from './operation';

/** `Plain`, which cannot follow metadata to any depth. */
export type StepInput<Input> = Plain<Omit<Input, 'metadata'>> & Pick<Input, keyof Input & 'metadata'>;

export interface Steps<Input, Result, Loaded> {
  loaded: Loaded;
  /** Refuses an input that is wrong on its own. */
  check(input: StepInput<Input>): void;
  /** Checks an input whose records were loaded, and decides it. If it is refused, it has staged nothing. */
  run(input: StepInput<Input>): Result;
}

/**
 * `books.run` for many inputs, of an operation that has a `load` and decides without waiting. It loads once for all and
 * only stages rows, so a step takes no savepoint or round trip, and also works in a transaction that cannot write.
 */
export async function loadSteps<Input, Result extends object, Loaded>(
  books: Books,
  operation: Operation<Input, Result, Loaded>,
  inputs: StepInput<NoInfer<Input>>[],
  rewordInputError = (error: UserError, _input: unknown): UserError => error,
): Promise<Steps<Input, Result, Loaded>> {
  const errors = new Map<unknown, UserError[]>();
  const errorsOf = (input: unknown): UserError[] => getOrCreate(errors, input, () => inputErrorsOf(operation, input));
  const valid = inputs.filter((input) => errorsOf(input).length === 0) as Input[];
  const loaded = (await operation.load?.(books.transaction, valid, Promise.resolve(books))) as Loaded;
  const check = (input: unknown): void => refuseFor(errorsOf(input).map((error) => rewordInputError(error, input)));
  return {
    loaded,
    check,
    run(input) {
      check(input);
      return operation.decide(books, input as Input, loaded) as Result;
    },
  };
}

/** For a step whose input is this part of the caller's: its refusal points into that part. */
export function refusingWithin<Result>(path: InputPath, step: () => Result | Promise<Result>): Promise<Result> {
  return withRefusalMoved(step, (field) => [...path, ...field]);
}

/** For a step whose input the caller never gave: its refusal points here. */
export function refusingAt<Result>(path: InputPath, step: () => Result | Promise<Result>): Promise<Result> {
  return withRefusalMoved(step, () => path);
}

async function withRefusalMoved<Result>(
  step: () => Result | Promise<Result>,
  move: (field: InputPath) => InputPath,
): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const each of error.userErrors) each.field = ['input', ...move(each.field?.slice(1) ?? []).map(String)];
    throw error;
  }
}
