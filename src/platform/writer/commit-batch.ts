// The writer's transaction. With the statements pipelined, a batch holds its tenant's lock for three round trips:
// lock and load, flush, COMMIT.
import { adopt, classOf } from '../database/entity';
import { violatesUnique } from '../database/errors';
import type { TenantGroups } from '../database/tenant-groups';
import type { Services } from '../services';
import { pluck, present } from '../values/collections';
import { Refusal } from '../values/refusal';
import { refusalFor } from './book-rules';
import { Books } from './books';
import type { EventType } from './event.entity';
import { lockHead } from './head-lock';
import { answerWithoutDeciding, type KnownKeys, lookUpKeys, storeOutcome } from './keys';
import type { AnyOperation, Command, Outcome } from './operation';
import { Staging } from './staging';
import { ONE_OUTCOME_PER_KEY } from './stored-outcome.entity';
import { Tenant } from './tenant.entity';

export type WriterServices = Pick<Services, 'database' | 'keyring' | 'logger' | 'clock'>;

/** Commands of one kind for one tenant, to be committed together. */
export interface Batch {
  tenantId: string;
  operation: AnyOperation;
  commands: Command[];
  /** Whether it is short enough to share its transaction with other tenants' batches. */
  isShort?: boolean;
  /** Whether it has met a duplicate key before. */
  isRerun?: boolean;
  /** Called when all that is left is for PostgreSQL to do: the flush and the commit. */
  onDecided?: () => void;
}

export interface Committed {
  /** A command that is missing here has not been decided, and needs another batch. */
  outcomes: Map<Command, Outcome>;
  eventTypes: EventType[];
}

export async function commitBatch(services: WriterServices, groups: TenantGroups, batch: Batch): Promise<Committed> {
  try {
    return await runTransaction(services, groups, batch);
  } catch (error) {
    // PostgreSQL does not say which command broke a rule of the books, so the writer splits a batch down to one.
    const refusal = batch.commands.length === 1 && refusalFor(error, batch.commands[0]?.input);
    if (refusal) return commitRefusal(services, groups, batch, refusal);
    if (batch.isRerun || !violatesUnique(error, ONE_OUTCOME_PER_KEY)) throw error;
    // Another server stored a key after our look-up. Keys are stored only under the lock, so there it cannot miss.
    services.logger.info(
      { tenantId: batch.tenantId, operation: batch.operation.name },
      'duplicate key caught at flush',
    );
    return commitBatch(services, groups, { ...batch, isRerun: true });
  }
}

/** For one command whose transaction has been rolled back. Its refusal is stored like any other. */
export function commitRefusal(
  services: WriterServices,
  groups: TenantGroups,
  batch: Batch,
  refusal: Refusal,
): Promise<Committed> {
  const operation = { ...batch.operation, load: undefined, decide: () => Promise.reject(refusal) };
  return commitBatch(services, groups, { ...batch, operation, isRerun: false });
}

function runTransaction(
  { clock, keyring }: WriterServices,
  groups: TenantGroups,
  { tenantId, operation, commands, isShort = false, isRerun, onDecided }: Batch,
): Promise<Committed> {
  return groups.run(tenantId, isShort, async (transaction, mayWait) => {
    // 1. Look the keys up before any wait for the lock. If some are known, answer only those: a replay never waits.
    const valid = commands.filter(({ inputErrors }) => inputErrors.length === 0);
    const early = mayWait && !isRerun ? await lookUpKeys(transaction, operation, commands) : undefined;
    if (early && (early.size > 0 || valid.length === 0)) return answerEarly(commands, early, valid.length > 0);

    // 2. Lock. Statements run in the order in which they are sent, so whatever follows sees all earlier writers.
    const locking = lockHead(transaction, mayWait);
    const staging = new Staging(transaction);

    // 3. Load, and look the keys up if that is still to do.
    const opening = Promise.all([locking, transaction.find(Tenant, tenantId)]).then(
      ([head, tenant]) => new Books(staging, present(tenant), head, clock(), keyring),
    );
    const [books, known, loaded] = await Promise.all([
      opening,
      early ?? lookUpKeys(transaction, operation, commands),
      operation.load?.(transaction, pluck(valid, 'input'), opening),
    ]);

    // 4. Decide.
    const outcomes = new Map<Command, Outcome>();
    for (const [index, command] of commands.entries()) {
      if (isWorthStarting(index, commands.length)) await staging.startWriting();
      let outcome = answerWithoutDeciding(command, known);
      if (!outcome) {
        outcome = await decide(books, operation, command, loaded);
        storeOutcome(books, operation, command, outcome, known);
      }
      outcomes.set(command, outcome);
    }
    onDecided?.();

    // 5. Flush. A duplicate key or a broken rule is thrown here, and never by COMMIT.
    await books.flush();

    // 6. Commit.
    await transaction.commit();
    return { outcomes, eventTypes: [...books.emittedTypes] };
  });
}

/** Bad input waits while the batch has other work, which may yet take its key. */
export function answerEarly(commands: Command[], known: KnownKeys, hasValid: boolean): Committed {
  const answered = commands.filter((command) => !hasValid || known.get(command));
  const outcomes = new Map(answered.map((command) => [command, present(answerWithoutDeciding(command, known))]));
  return { outcomes, eventTypes: [] };
}

async function decide(books: Books, operation: AnyOperation, command: Command, loaded: unknown): Promise<Outcome> {
  books.actor = command.actor;
  const changesBefore = books.staging.changeCount;
  try {
    const work = (): object => operation.decide(books, command.input, loaded);
    const result = await (operation.load ? Promise.resolve(work()) : books.staging.attempt(work));
    return { replayed: false, userErrors: [], result: withRowsCopied(operation, result) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (operation.load && books.staging.changeCount !== changesBefore) {
      throw new Error(`${operation.name} refused after staging changes`, { cause: error });
    }
    return { replayed: false, userErrors: error.userErrors };
  }
}

/** A later command of the batch may change the same rows, which must not show in this one's answer. */
function withRowsCopied({ returns }: AnyOperation, result: object): object {
  const copy: Record<string, object | undefined> = { ...result };
  for (const name in returns) copy[name] &&= adopt(classOf(copy[name]), { ...copy[name] });
  return copy;
}

/** PostgreSQL starts on a long batch's first rows while the rest are decided. It is slower, so the parts grow. */
function isWorthStarting(decidedCount: number, commandCount: number): boolean {
  return (decidedCount === 50 || decidedCount === 150) && commandCount >= 2 * decidedCount;
}
