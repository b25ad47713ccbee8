// `books.run` for many steps at once: one load for all, and no savepoint or round trip for each.
import { present } from '../../../platform/values/collections';
import type { Books } from '../../../platform/writer/books';
import type { Operation, Plain } from '../../../platform/writer/operation';

export async function loadSteps<Input, Result, Loaded>(
  books: Books,
  operation: Operation<Input, Result, Loaded>,
  inputs: Plain<NoInfer<Input>>[],
): Promise<Loaded> {
  return present(await operation.load?.(books.transaction, inputs as Input[], Promise.resolve(books)));
}

/** It does not validate the input. */
export function decideStep<Input, Result, Loaded>(
  books: Books,
  operation: Operation<Input, Result, Loaded>,
  input: Plain<NoInfer<Input>>,
  loaded: NoInfer<Loaded>,
): Result | Promise<Result> {
  return operation.decide(books, input as Input, loaded);
}
