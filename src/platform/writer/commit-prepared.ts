// The transaction of an operation with a `prepare`. Its long part comes before the tenant's lock, and nobody sees what
// that wrote until COMMIT. So the lock is held briefly, and a crash leaves nothing to clean up.
import pLimit from 'p-limit';
import { violatesUnique } from '../database/errors';
import { GENERIC_PLANS, NO_BITMAP_SCANS, NO_TABLE_SCANS } from '../database/planner';
import { IDLE_WHILE_PARSING } from '../database/pools';
import type { TenantGroups } from '../database/tenant-groups';
import { present } from '../values/collections';
import { Refusal } from '../values/refusal';
import { refusalFor } from './book-rules';
import { Books } from './books';
import { answerEarly, type Batch, commitRefusal, type Committed, type WriterServices } from './commit-batch';
import { becomeWriter, lockHead } from './head-lock';
import { answerWithoutDeciding, lookUpKeys, storeOutcome } from './keys';
import { Staging } from './staging';
import { ONE_OUTCOME_PER_KEY } from './stored-outcome.entity';
import { Tenant } from './tenant.entity';

/** Each may hold a large file in memory, and the pool's other connections stay free. */
const twoAtATime = pLimit(2);

const PREPARING = {
  idle_in_transaction_session_timeout: IDLE_WHILE_PARSING,
  ...NO_TABLE_SCANS,
  ...NO_BITMAP_SCANS,
  ...GENERIC_PLANS,
};

/** The batch has one command. A replay takes no turn, or retries would pile up behind other tenants' files. */
export async function commitPrepared(services: WriterServices, groups: TenantGroups, batch: Batch): Promise<Committed> {
  const { tenantId, operation, commands } = batch;
  const known = await services.database.run('write', tenantId, (transaction) =>
    lookUpKeys(transaction, operation, commands),
  );
  if (known.size > 0) return answerEarly(commands, known, true);

  try {
    return await twoAtATime(() => runTransaction(services, batch));
  } catch (error) {
    // Another server stored the key after our look-up. The next look-up finds it.
    if (violatesUnique(error, ONE_OUTCOME_PER_KEY)) return runTransaction(services, batch);
    const refusal = error instanceof Refusal ? error : refusalFor(error, batch.commands[0]?.input);
    if (!refusal) throw error;
    return commitRefusal(services, groups, batch, refusal);
  }
}

function runTransaction(services: WriterServices, { tenantId, operation, commands }: Batch): Promise<Committed> {
  const command = present(commands[0]);
  return services.database.run(
    'background',
    tenantId,
    async (transaction) => {
      // 1. Look the key up again, after the wait. A replay needs nothing that was prepared from, such as an upload.
      const known = await lookUpKeys(transaction, operation, commands);
      const answer = answerWithoutDeciding(command, known);
      if (answer) return { outcomes: new Map([[command, answer]]), eventTypes: [] };

      // 2. Prepare.
      const prepared = await operation.prepare?.(transaction, command.input, services);

      // 3. Lock.
      becomeWriter(transaction);
      const [head, tenant] = await Promise.all([lockHead(transaction, true), transaction.find(Tenant, tenantId)]);
      const books = new Books(new Staging(transaction), present(tenant), head, services.clock(), services.keyring);

      // 4. Decide.
      books.actor = command.actor;
      const result = await operation.decide(books, command.input, prepared);
      const outcome = { replayed: false, userErrors: [], result };
      storeOutcome(books, operation, command, outcome, known);

      // 5. Flush and commit.
      await books.flush();
      await transaction.commit();
      return { outcomes: new Map([[command, outcome]]), eventTypes: [...books.emittedTypes] };
    },
    PREPARING,
  );
}
