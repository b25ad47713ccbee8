import { inspect } from 'node:util';

/** The language's own errors mean a fault in the program. The rest are about its input or surroundings. */
const FAULTS = [TypeError, RangeError, ReferenceError, SyntaxError];

/** One line for what an operator can fix, and a stack for what only a developer can. */
export function describeFailure(error: unknown): string {
  return FAULTS.some((fault) => error instanceof fault) ? inspect(error) : reasonFor(error);
}

export function reasonFor(error: unknown): string {
  // Connecting to a name with several addresses fails with an error for each, and no message of its own.
  if (error instanceof AggregateError) return reasonFor(error.errors[0]);
  return (error instanceof Error ? error.message : String(error)).replaceAll(/\s*\n\s*/g, ' ');
}
