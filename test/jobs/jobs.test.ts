import type { Due, Job, Run, When } from '../../src/platform/jobs/job';
import { keepWorkersAway } from '../../src/platform/jobs/left-alone';
import { Worker } from '../../src/platform/jobs/worker';
import { Account, Intent, SECRET } from '../stripe/account';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { testUnlessPooled } from '../support/skipping';
import { useWorld } from '../support/world';

const NOON = new Date('2030-03-01T12:00:00Z');
const world = useWorld({ clock: () => NOON });

async function overdueEvents(firm: Firm) {
  return (await firm.list('events', 'type subjectId')).filter(({ type }) => type === 'invoice.overdue');
}

function recordingJob(
  name: string,
  due: (string | Due)[] = [],
  work: (run: Run) => When | undefined | Promise<When | undefined> = () => undefined,
) {
  const runs: string[] = [];
  const job: Job = {
    name,
    findDue: async () => due.map((each) => (typeof each === 'string' ? { tenantId: each } : each)),
    async run(_, run) {
      runs.push(run.tenantId);
      return work(run);
    },
  };
  return { job, runs };
}

function gate() {
  let open!: () => void;
  const opened = new Promise<undefined>((resolve) => (open = () => resolve(undefined)));
  return { open, opened };
}

test('workers that start after a long pause catch up, and mark each invoice overdue once', async () => {
  const firms = [await world.newFirm(), await world.newFirm()];
  for (const firm of firms) {
    for (const dueOn of ['2030-03-02', '2030-04-01', '2030-06-01']) await firm.invoice({ dueOn });
  }

  let now = new Date('2030-06-01T23:59:00Z');
  const workers = await Promise.all([1, 2, 3].map(() => world.startServer({ worker: true, clock: () => now })));
  for (const firm of firms) await eventually(async () => expect(await overdueEvents(firm)).toHaveLength(2));

  now = new Date('2030-06-02T00:00:00Z');
  for (const firm of firms) await eventually(async () => expect(await overdueEvents(firm)).toHaveLength(3));
  await Promise.all(workers.map((worker) => worker.close()));
  for (const firm of firms) {
    expect(await overdueEvents(firm)).toHaveLength(3);
    expect(await firm.list('invoices', 'status')).toEqual(Array(3).fill({ status: 'OVERDUE' }));
  }
});

test('a job or tenant that fails or hangs stops no other', async () => {
  const { open, opened } = gate();
  const blind: Job = { ...recordingJob('blind').job, findDue: () => Promise.reject(new Error('cannot look')) };
  const hanging = recordingJob('hanging', ['ten_1', 'ten_2', 'ten_3', 'ten_4', 'ten_5'], () => opened);
  const { job, runs } = recordingJob('fussy', ['ten_bad', 'ten_good'], ({ tenantId }) => {
    if (tenantId === 'ten_bad') throw new Error('cannot run');
    return undefined;
  });
  const worker = new Worker(world.server.services, [blind, hanging.job, job]);
  await eventually(() => expect(runs.toSorted()).toEqual(['ten_bad', 'ten_good']));
  expect(hanging.runs).toEqual(['ten_1', 'ten_2']);
  open();
  await eventually(() => expect(hanging.runs).toHaveLength(5));
  await worker.stop();

  expect(world.server.logs).toContainEqual(expect.objectContaining({ job: 'fussy', tenantId: 'ten_bad' }));
  expect(world.server.logs).toContainEqual(expect.objectContaining({ job: 'blind' }));
});

test('a tenant whose past is being written is left alone until that ends', async () => {
  const [demo, other] = [(await world.newFirm()).tenantId, (await world.newFirm()).tenantId];
  const { job, runs } = recordingJob('eager', [demo, other]);
  let worker!: Worker;
  await keepWorkersAway(world.server.services.database, demo, async () => {
    worker = new Worker(world.server.services, [{ ...job, looksEverySecond: true, concurrency: 1 }]);
    await eventually(() => expect(runs).toContain(other));
    expect(runs).not.toContain(demo);
  });
  await eventually(() => expect(runs).toContain(demo));
  await worker.stop();
});

test('a tenant with more to do goes to the back of the line', async () => {
  const { job, runs } = recordingJob('fair', ['ten_big', 'ten_a', 'ten_b'], ({ tenantId }) =>
    tenantId === 'ten_big' && runs.length < 5 ? 'now' : undefined,
  );
  const worker = new Worker(world.server.services, [{ ...job, concurrency: 1 }]);
  await eventually(() => expect(runs).toEqual(['ten_big', 'ten_a', 'ten_b', 'ten_big', 'ten_big']));
  await worker.stop();
});

test('work runs at its time, and a time for later does not postpone a wake-up for now', async () => {
  const { job, runs } = recordingJob('timed', [
    { tenantId: 'ten_next_year', when: new Date('2031-03-01T12:00:00Z') },
    { tenantId: 'ten_soon', when: new Date(NOON.getTime() + 50) },
  ]);
  const worker = new Worker(world.server.services, [job]);
  await eventually(() => expect(runs).toEqual(['ten_soon']));
  world.server.services.wakeUps.wake(job, 'ten_next_year');
  await eventually(() => expect(runs).toEqual(['ten_soon', 'ten_next_year']));
  await worker.stop();
});

// Behind a pooler, servers do not hear each other.
testUnlessPooled('a tenant that is woken during a long run holds one slot, and runs once more', async () => {
  const { wakeUps } = world.server.services;
  const { open, opened } = gate();
  const { job, runs } = recordingJob('long', ['ten_slow'], ({ tenantId }) =>
    tenantId === 'ten_slow' ? opened : undefined,
  );
  const worker = new Worker(world.server.services, [job]);
  await eventually(() => expect([runs.length, wakeUps.hasListenedSince(performance.now())]).toEqual([1, true]));

  const other = await world.startServer();
  for (let round = 1; round <= 6; round++) {
    other.services.wakeUps.wake(job, 'ten_slow');
    other.services.wakeUps.wake(job, 'ten_quick');
    await eventually(() => expect(runs).toEqual(['ten_slow', ...Array(round).fill('ten_quick')]));
  }
  open();
  await eventually(() => expect(runs.at(-1)).toBe('ten_slow'));
  await worker.stop();
  expect(runs).toHaveLength(8);
});

test('work that waits for an event runs after a commit of its own tenant, and only then', async () => {
  const [waiting, other] = [await world.newFirm(), await world.newFirm()];
  const { job, runs } = recordingJob('following', [{ tenantId: waiting.tenantId, when: 'next event' }]);
  const worker = new Worker(world.server.services, [{ ...job, followsLog: true }]);
  await other.customer();
  expect(runs).toEqual([]);
  await waiting.customer();
  await eventually(() => expect(runs).toEqual([waiting.tenantId]));
  await worker.stop();
});

// It waits for the server to LISTEN.
testUnlessPooled(
  'a server without a worker books a Stripe event as it arrives, and leaves the retry to a worker',
  async () => {
    // Stripe signs with the real time.
    const server = await world.startServer();
    const { database, wakeUps } = server.services;
    const firm = (await world.newFirm()).on(server);
    const { webhookUrl } = await firm.mutate('configureStripe', { signingSecret: SECRET, livemode: false });
    const stripe = new Account(firm, webhookUrl);
    const draft = await firm.draft();
    await stripe.send(new Intent().succeeded((await firm.invoice()).id), new Intent().succeeded(draft.id));
    expect(await stripe.payments()).toHaveLength(1);

    const [heard, run] = [gate(), jest.spyOn(database, 'run')];
    const stopListening = wakeUps.onEvents(heard.open);
    await eventually(() => expect(wakeUps.hasListenedSince(performance.now())).toBe(true));
    await firm.mutate('sendInvoice', { invoiceId: draft.id });
    await heard.opened;
    stopListening();
    expect(await stripe.reasons()).toEqual(['INVOICE_NOT_SENT']);
    expect(run.mock.calls.map(([pool]) => pool)).not.toContain('background');
    run.mockRestore();

    const worker = new Worker(server.services);
    await stripe.nothingWaits();
    await worker.stop();
    expect(await stripe.payments()).toHaveLength(2);
  },
);
