// Goes through the features' holdings, a portion in each transaction. The erasure's row is locked meanwhile and notes
// the place, so any number of servers may work on one erasure, and a crash loses at most a portion's work.
import pLimit from 'p-limit';
import { serverTask } from '../../platform/access/principal';
import { planWith } from '../../platform/database/planner';
import { IDLE_WHILE_PARSING } from '../../platform/database/pools';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { type Job, queryAllTenants } from '../../platform/jobs/job';
import { type Holding, type Subject, updateEach } from '../../platform/personal-data';
import type { Services } from '../../platform/services';
import { chunksOf, present } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { Erasure } from './erasure.entity';
import { ALONG_INDEXES, findEvents, findIdentifiers, readPortion } from './holdings';
import { subjectOf } from './subject';

const EVENTS_AT_ONCE = 2_000;
const RUN_MS = 2_000;
/** The place after the last holding. */
const END = 'the end';
const SETTINGS = { idle_in_transaction_session_timeout: IDLE_WHILE_PARSING };

const ERASE_SNAPSHOT = 'snapshot = erased_snapshot(subject_id, snapshot)::json';
export const IS_UNERASED = 'event.snapshot::jsonb <> erased_snapshot(event.subject_id, event.snapshot)';

/** The pool's other connections stay free for other background work. */
const twoAtATime = pLimit(2);

type Erasing = Pick<Services, 'database' | 'writer'>;
type Target = Pick<Erasure, 'tenantId' | 'customerId'>;

export const finishErasures: Job = {
  name: 'finish-erasures',
  wakeOn: ['customer.erased'],
  findDue: ({ database }) =>
    queryAllTenants(database, 'SELECT DISTINCT tenant_id AS "tenantId" FROM erasures WHERE completed_at IS NULL'),

  async run(services, { tenantId, stopping }) {
    const oldest = await services.database.run('background', tenantId, (transaction) =>
      transaction.select(Erasure).andWhere('item.completedAt IS NULL').orderBy('item.eventSequence').limit(1).getOne(),
    );
    if (!oldest) return undefined;
    const deadline = performance.now() + RUN_MS;
    await finishErasure(services, oldest, () => stopping.aborted || performance.now() > deadline);
    return 'now';
  },
};

/** Works until the erasure is completed, or until `mustStop`. */
export async function finishErasure(services: Erasing, target: Target, mustStop: () => boolean): Promise<void> {
  const takeStep = async (): Promise<Step> =>
    mustStop()
      ? 'stop'
      : services.database.run('background', target.tenantId, (each) => eraseNext(services, each, target), SETTINGS);
  let step: Step;
  do step = await twoAtATime(takeStep);
  while (step === 'go on');
  if (step === 'complete') await write(services, target, (books) => complete(books, target));
}

type Step = 'go on' | 'complete' | 'stop';

async function eraseNext(services: Erasing, transaction: Transaction, { customerId }: Target): Promise<Step> {
  await planWith(transaction, ALONG_INDEXES);
  const erasure = await transaction
    .select(Erasure)
    .andWhere('item.customerId = :customerId AND item.completedAt IS NULL', { customerId })
    .setLock('for_no_key_update')
    .getOne();
  if (!erasure) return 'stop';
  if (erasure.holding === END) return 'complete';
  erasure.identifiers ??= await findIdentifiers(transaction, customerId);
  const subject = subjectOf(customerId, erasure.identifiers);

  const holdings = declared('personalData').filter((each) => 'close' in each || 'erase' in each || 'events' in each);
  // A place that this release does not know is the start. Everything may be repeated.
  const index = holdings.findIndex(({ name }) => name === erasure.holding);
  const holding = present(holdings[Math.max(index, 0)]);
  const { ids, lastId } = await readPortion(transaction, holding, subject, index < 0 ? '' : erasure.lastId);
  if (ids.length > 0) {
    const close = holding.close?.bind(holding);
    if (close) await write(services, erasure, (books) => close(books, ids, subject));
    await holding.erase?.(transaction, ids, subject);
    await eraseEvents(transaction, holding, subject, ids);
  }

  const next = lastId === undefined ? holdings[holdings.indexOf(holding) + 1] : holding;
  Object.assign(erasure, { holding: next?.name ?? END, lastId: lastId ?? '' });
  await transaction.update(Erasure, [erasure], new Set(['identifiers', 'holding', 'lastId'] as const));
  return next ? 'go on' : 'complete';
}

async function eraseEvents(transaction: Transaction, holding: Holding, subject: Subject, ids: string[]): Promise<void> {
  const unerased = await findEvents(transaction, holding, subject, ids, IS_UNERASED);
  for (const sequences of chunksOf(unerased, EVENTS_AT_ONCE)) {
    await updateEach(transaction, ['events', 'sequence', 'bigint'], sequences, ERASE_SNAPSHOT);
  }
  const chunks = chunksOf(await findEvents(transaction, holding, subject, ids), EVENTS_AT_ONCE);
  // Last, since these take locks that workers wait for.
  for (const traces of declared('eventTraces')) {
    for (const sequences of chunks) await traces.erase(transaction, sequences);
  }
}

async function complete(books: Books, { customerId }: Target): Promise<void> {
  const erasure = present((await books.transaction.findAll(Erasure, 'customerId', [customerId]))[0]);
  if (erasure.completedAt) return;
  books.update(erasure, { identifiers: null, completedAt: books.now });
  books.emit('customer.erasure_completed', { id: customerId });
}

type Work = (books: Books) => Promise<void>;

const erasureStep: Operation<{ customerId: string; work: Work }, object> = {
  name: 'erasureStep',
  returns: {},

  async decide(books, { work }) {
    await work(books);
    return {};
  },
};

/** Does a part that needs the tenant's lock. */
async function write({ writer }: Erasing, { tenantId, customerId }: Target, work: Work): Promise<void> {
  const task = serverTask(tenantId, 'erasure');
  const { userErrors } = await writer.submit(task, erasureStep, { customerId }, { generated: { work } });
  if (userErrors.length > 0) throw new Error(`A step of an erasure was refused: ${JSON.stringify(userErrors)}`);
}
