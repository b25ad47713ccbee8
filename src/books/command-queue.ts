import { getOrCreate } from '../values/collections';
import type { AnyOperation, Command, Outcome } from './operation';

const MAX_BATCH_COMMANDS = 500;
/** The sum of the commands' sizes. It keeps a batch well within the time that a writer may hold the lock. */
const MAX_BATCH_SIZE = 5_000;
/** Below this, a second transaction costs more than sharing the work would save. */
const MIN_SHARED_COMMANDS = 16;

export interface WaitingCommand extends Command {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** One tenant's waiting commands. Each kind keeps its order of arrival, and kinds take turns. */
export class CommandQueue {
  private readonly byKind = new Map<AnyOperation, WaitingCommand[]>();
  private awaited?: { size: number; resolve(): void };
  size = 0;

  add(operation: AnyOperation, command: WaitingCommand): void {
    getOrCreate(this.byKind, operation, () => []).push(command);
    if (++this.size === this.awaited?.size) this.awaited.resolve();
  }

  /** Resolves once this many commands wait. Only the latest call is answered. */
  async reaches(size: number): Promise<void> {
    if (this.size < size) await new Promise<void>((resolve) => (this.awaited = { size, resolve }));
  }

  takeBatch(lastBatchLength: number): { operation: AnyOperation; commands: WaitingCommand[] } | undefined {
    const [next] = this.byKind;
    if (!next) return undefined;
    const [operation, waiting] = next;
    const count = operation.load ? countThatFit(operation, waiting, evenShare(lastBatchLength + this.size)) : 1;
    const commands = waiting.splice(0, count);
    this.size -= commands.length;

    // A Map keeps the order of insertion, so this sends the kind to the back.
    this.byKind.delete(operation);
    if (waiting.length > 0) this.byKind.set(operation, waiting);
    return { operation, commands };
  }
}

/**
 * Callers that all wait for one batch leave the server idle while PostgreSQL writes, and PostgreSQL idle while they
 * are answered. In two even groups they keep both busy. With more than a full batch, both have work anyway.
 */
function evenShare(commandsInPlay: number): number {
  if (commandsInPlay >= MAX_BATCH_COMMANDS) return MAX_BATCH_COMMANDS;
  return Math.max(MIN_SHARED_COMMANDS, Math.ceil(commandsInPlay / 2));
}

/** At least one, however large it is. */
function countThatFit(operation: AnyOperation, waiting: Command[], maxCount: number): number {
  let size = 0;
  for (const [index, { input }] of waiting.entries()) {
    size += operation.size?.(input) ?? 1;
    if (index === maxCount || size > MAX_BATCH_SIZE) return Math.max(index, 1);
  }
  return waiting.length;
}
