import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { Principal } from '../access/principal';
import { isOutage } from '../database/errors';
import { POOLS } from '../database/pools';
import { TenantGroups } from '../database/tenant-groups';
import { getOrCreate, halvesOf } from '../values/collections';
import { UnavailableError } from '../values/errors';
import { type Batch, commitBatch, type Committed, type WriterServices } from './commit-batch';
import { commitPrepared } from './commit-prepared';
import { fingerprint } from './fingerprint';
import { outlastStalledWriters } from './head-lock';
import { inputErrorsOf } from './input-errors';
import type { Operation, Outcome } from './operation';
import { API_KEY_SPACE } from './stored-outcome.entity';
import { TenantQueue, type WaitingCommand } from './tenant-queue';

const MAX_QUEUED_PER_TENANT = 5_000;
const MAX_QUEUED_IN_ALL = 20_000;

export interface SubmitOptions<Input, Generated extends keyof Input> {
  /** The idempotency key. Leave it out only if the books themselves keep the operation from taking effect twice. */
  key?: string;
  /** Input that the server makes anew for each attempt, such as a secret. It is not fingerprinted. */
  generated?: Pick<Input, Generated>;
  /** The same object for the items of one bulk mutation, which take effect in their order. */
  bulk?: object;
}

export interface CommitNotice extends Committed {
  tenantId: string;
  operationName: string;
}

/** The only way to change the books. It queues commands by tenant, and answers each one after its commit. */
export class Writer extends EventEmitter<{ committed: [CommitNotice]; idle: [] }> {
  private readonly queues = new Map<string, TenantQueue>();
  private readonly groups: TenantGroups;
  /** Commands that are waiting or under way, over all tenants. */
  queueLength = 0;

  constructor(private readonly services: WriterServices) {
    super();
    const pools = { share: 'share', alone: 'write', wait: 'wait' } as const;
    this.groups = new TenantGroups(services.database, { concurrency: POOLS.share.size, pools });
  }

  /** Resolves after the commit. If it rejects, the command may or may not have taken effect. */
  async submit<Input extends object, Result extends object, Loaded, Generated extends keyof Input = never>(
    principal: Principal,
    operation: Operation<Input, Result, Loaded>,
    input: Omit<NoInfer<Input>, Generated>,
    { key = randomUUID(), generated, bulk }: SubmitOptions<NoInfer<Input>, Generated> = {},
  ): Promise<Outcome<Result>> {
    const command = {
      keySpace: principal.isServerTask ? principal.id : API_KEY_SPACE,
      key,
      fingerprint: fingerprint(operation.name, input),
      actor: principal.id,
      input: generated ? { ...input, ...generated } : input,
      inputErrors: inputErrorsOf(operation, input),
      bulk,
    };
    // Commands that take long to prepare have a queue of their own, so that the tenant's others do not wait for them.
    const queueName = operation.prepare ? `${principal.tenantId} preparing` : principal.tenantId;
    const waiting = this.queues.get(queueName)?.size ?? 0;
    if (waiting >= MAX_QUEUED_PER_TENANT || this.queueLength >= MAX_QUEUED_IN_ALL) {
      throw new UnavailableError('Too many changes are waiting to be written.');
    }

    this.queueLength++;
    try {
      const outcome = await new Promise<Outcome>((resolve, reject) =>
        this.queueOf(principal.tenantId, queueName).add(operation, Object.assign(command, { resolve, reject })),
      );
      return outcome as Outcome<Result>;
    } finally {
      this.queueLength--;
    }
  }

  /** Resolves once every command has its answer. */
  async idle(): Promise<void> {
    while (this.queues.size > 0) await once(this, 'idle');
  }

  private queueOf(tenantId: string, name: string): TenantQueue {
    const create = (): TenantQueue =>
      new TenantQueue(
        (batch) => this.write({ tenantId, ...batch }),
        () => {
          this.queues.delete(name);
          this.emit('idle');
        },
      );
    return getOrCreate(this.queues, name, create);
  }

  /** Answers every command of the batch, one way or the other. */
  private async write(batch: Batch & { commands: WaitingCommand[] }): Promise<void> {
    const { tenantId, operation } = batch;
    const commands: WaitingCommand[] = batch.commands;
    const commit = operation.prepare ? commitPrepared : commitBatch;
    let committed: Committed;
    try {
      committed = await outlastStalledWriters(this.services, tenantId, () => commit(this.services, this.groups, batch));
    } catch (error) {
      if (isOutage(error) || commands.length === 1) {
        for (const command of commands) command.reject(error);
      } else {
        // Some command's data is at fault. Halving comes down to it, and alone it cannot fail its neighbours.
        for (const half of halvesOf(commands)) await this.write({ tenantId, operation, commands: half });
      }
      return;
    }

    const undecided: WaitingCommand[] = [];
    for (const command of commands) {
      const outcome = committed.outcomes.get(command);
      if (outcome?.result && !outcome.replayed) {
        this.services.logger.info(
          { tenantId, operation: operation.name, key: command.key, actor: command.actor },
          'recorded',
        );
      }
      if (outcome) command.resolve(outcome);
      else undecided.push(command);
    }
    this.emit('committed', { tenantId, operationName: operation.name, ...committed });
    if (undecided.length > 0) await this.write({ ...batch, commands: undecided });
  }
}
