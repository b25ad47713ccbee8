import { getOrCreate } from '../values/collections';
import type { AnyOperation, Command, Outcome } from './operation';

export const MAX_BATCH_SIZE = 500;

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
    const commands = waiting.splice(0, operation.load ? MAX_BATCH_SIZE : 1);
    this.size -= commands.length;

    // A Map keeps the order of insertion, so this sends the kind to the back.
    this.byKind.delete(operation);
    if (waiting.length > 0) this.byKind.set(operation, waiting);
    return { operation, commands };
  }
}
