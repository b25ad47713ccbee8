import { getOrCreate } from '../values/collections';
import type { AnyOperation, Command, Outcome } from './operation';

const MAX_BATCH_COMMANDS = 500;
/** The sum of the commands' sizes. It keeps a batch well within the time that a writer may hold the lock. */
const MAX_BATCH_SIZE = 5_000;

export interface WaitingCommand extends Command {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** One tenant's waiting commands. Each kind keeps its order of arrival, and kinds take turns. */
export class CommandQueue {
  private readonly byKind = new Map<AnyOperation, WaitingCommand[]>();
  size = 0;

  add(operation: AnyOperation, command: WaitingCommand): void {
    getOrCreate(this.byKind, operation, () => []).push(command);
    this.size++;
  }

  takeBatch(): { operation: AnyOperation; commands: WaitingCommand[] } | undefined {
    const [next] = this.byKind;
    if (!next) return undefined;
    const [operation, waiting] = next;
    const commands = waiting.splice(0, operation.load ? countThatFit(operation, waiting) : 1);
    this.size -= commands.length;

    // A Map keeps the order of insertion, so this sends the kind to the back.
    this.byKind.delete(operation);
    if (waiting.length > 0) this.byKind.set(operation, waiting);
    return { operation, commands };
  }
}

/** At least one, however large it is. */
function countThatFit(operation: AnyOperation, waiting: Command[]): number {
  let size = 0;
  for (const [index, { input }] of waiting.entries()) {
    size += operation.size?.(input) ?? 1;
    if (index === MAX_BATCH_COMMANDS || size > MAX_BATCH_SIZE) return Math.max(index, 1);
  }
  return waiting.length;
}
