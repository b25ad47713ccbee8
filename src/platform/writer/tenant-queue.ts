import { getOrCreate } from '../values/collections';
import type { Batch } from './commit-batch';
import type { AnyOperation, Command, Outcome } from './operation';

const MAX_BATCH_COMMANDS = 500;
/** The sum of the commands' sizes. It keeps a batch well within the time that a writer may hold the lock. */
const MAX_BATCH_SIZE = 5_000;
/** For fewer commands, a second transaction costs more than it saves. */
const MIN_COMMANDS_TO_HALVE = 32;
/** Up to these, the fixed cost of a transaction outweighs the batch's own. Commands that still wait count too. */
const MAX_SHORT_COMMANDS = 10;
const MAX_SHORT_SIZE = 200;
/** While kinds take turns, each gets this part of a full batch, so that bulk work does not keep the others waiting. */
const PART_FOR_A_TURN = 1 / 8;

export interface WaitingCommand extends Command {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Answers all of a batch's commands, and never rejects. */
type WriteBatch = (batch: Omit<Batch, 'tenantId'> & { commands: WaitingCommand[] }) => Promise<void>;

interface Started {
  commands: Command[];
  /** Whether the next batch may line up behind it. */
  mayBeFollowed: boolean;
}

/**
 * One tenant's waiting commands, and when to start which batch of them. No timer is involved: an idle queue starts at
 * once, and batches grow only as far as the load makes them. Each kind keeps its order, and kinds take turns.
 */
export class TenantQueue {
  private readonly byKind = new Map<AnyOperation, WaitingCommand[]>();
  private readonly underWay = new Set<Started>();
  private last?: { operation: AnyOperation; length: number; part: number };
  private isAboutToLook = false;
  size = 0;

  constructor(
    private readonly write: WriteBatch,
    private readonly onIdle: () => void,
  ) {}

  add(operation: AnyOperation, command: WaitingCommand): void {
    getOrCreate(this.byKind, operation, () => []).push(command);
    this.size++;
    if (this.isAboutToLook) return;
    this.isAboutToLook = true;
    // Not a delay: it lets commands from the same turn of the event loop, or the same bulk, share a batch.
    (this.underWay.size === 0 ? setImmediate : queueMicrotask)(() => {
      this.isAboutToLook = false;
      this.startIfReady();
    });
  }

  /** While PostgreSQL writes a batch, one as long may look up its keys and line up. A shorter one keeps growing. */
  private startIfReady(): void {
    const [ahead, behind] = this.underWay;
    if (behind || (ahead && !(ahead.mayBeFollowed && this.size >= ahead.commands.length))) return;
    const [next] = this.byKind;
    if (!next) {
      if (!this.isAboutToLook) this.onIdle();
      return;
    }

    const [operation, waiting] = next;
    const part = this.partFor(operation);
    const share = evenShare(waiting.length, this.last?.length ?? 0);
    const count = operation.load ? countThatFit(operation, waiting, part, share) : 1;
    if (ahead && dependsOn(waiting.slice(0, count), ahead.commands)) {
      ahead.mayBeFollowed = false;
      return;
    }
    const commands = waiting.splice(0, count);
    // A Map keeps the order of insertion, so this sends the kind to the back.
    this.byKind.delete(operation);
    if (waiting.length > 0) this.byKind.set(operation, waiting);
    this.last = { operation, length: count, part };
    void this.start(operation, commands);
  }

  /** The callers of another kind are expected back. While they stay away, the batches double. */
  private partFor(operation: AnyOperation): number {
    if (this.byKind.size > 1 || (this.last && this.last.operation !== operation)) return PART_FOR_A_TURN;
    return Math.min(1, 2 * (this.last?.part ?? 1));
  }

  private async start(operation: AnyOperation, commands: WaitingCommand[]): Promise<void> {
    const started = { commands, mayBeFollowed: false };
    this.size -= commands.length;
    // A shared transaction waits for no lock, so it can neither line up nor have a batch line up behind it.
    const isQuiet = this.underWay.size === 0 && this.size + commands.length <= MAX_SHORT_COMMANDS;
    const isShort = isQuiet && isShortBatch(operation, commands);
    this.underWay.add(started);
    const onDecided = (): void => {
      started.mayBeFollowed = true;
      // After the flush has been sent, which is more urgent.
      queueMicrotask(() => this.startIfReady());
    };
    await this.write(isShort ? { operation, commands, isShort } : { operation, commands, onDecided });
    this.underWay.delete(started);
    this.startIfReady();
  }
}

/**
 * A batch that is still committing may yet roll back and be overtaken. That must not happen to the earlier items
 * of a bulk mutation. And a copy of one of its commands would miss the key, at the cost of a rerun.
 */
function dependsOn(commands: Command[], committing: Command[]): boolean {
  const keys = new Set(committing.map(({ key }) => key));
  return inOneBulk(committing.at(-1), commands[0]) || commands.some(({ key }) => keys.has(key));
}

function inOneBulk(first: Command | undefined, second: Command | undefined): boolean {
  return first?.bulk !== undefined && first.bulk === second?.bulk;
}

/**
 * Callers that all wait for one batch leave the server idle while PostgreSQL writes, and PostgreSQL idle while they
 * are answered. In two even groups they keep both busy. The last batch's callers are expected back.
 */
function evenShare(waiting: number, lastBatchLength: number): number {
  const total = waiting + lastBatchLength;
  return total < MIN_COMMANDS_TO_HALVE ? total : Math.ceil(total / 2);
}

/** At least one, however large it is. Only the limits cut a bulk mutation short, and the share does not. */
function countThatFit(operation: AnyOperation, waiting: Command[], part: number, share: number): number {
  let size = 0;
  for (const [index, command] of waiting.entries()) {
    size += sizeOf(operation, [command]);
    if (index >= MAX_BATCH_COMMANDS * part || size > MAX_BATCH_SIZE) return Math.max(index, 1);
    if (index >= share && !inOneBulk(waiting[index - 1], command)) return index;
  }
  return waiting.length;
}

/** Without a `load`, an operation may run any number of statements, and take savepoints. */
function isShortBatch(operation: AnyOperation, commands: Command[]): boolean {
  return operation.load !== undefined && sizeOf(operation, commands) <= MAX_SHORT_SIZE;
}

function sizeOf(operation: AnyOperation, commands: Command[]): number {
  return commands.reduce((size, { input }) => size + (operation.size?.(input) ?? 1), 0);
}
