// Each fault waits for its moment, and returns only once it is known to have hit.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { eventually } from '../support/eventually';
import { type Cluster, type Member, strike } from './cluster';
import { freeze } from './freeze';
import type { WebhookReceiver } from './listeners';
import { intercept, type Link, type Moment, type Passage } from './proxy';
import type { Random } from './random';
import { creditLargeInvoice, FILLER } from './stories/billing';
import { moveInManyInvoices } from './stories/moving-in';
import { billOnSchedule } from './stories/schedules';
import type { Story } from './stories/story';
import type { Workload } from './workload';

export interface Scene {
  cluster: Cluster;
  workload: Workload;
  receiver: WebhookReceiver;
  random: Random;
  /** For how long each frozen process held a tenant's lock. */
  holdsMs: number[];
}

export type Fault = (scene: Scene) => Promise<unknown>;

const carrying = (direction: Passage['direction'], text: string) => (passage: Passage) =>
  passage.direction === direction && passage.bytes.includes(text);

/** The last statement of a write to the books. */
const isFlush = carrying('request', 'SET CONSTRAINTS');

/** Matches the flush of a transaction that several tenants share. */
function groupFlush() {
  const groups = new Set<Link>();
  return (passage: Passage) => {
    if (carrying('request', 'START TRANSACTION')(passage)) groups.delete(passage.link);
    if (carrying('request', 'quittance write group')(passage)) groups.add(passage.link);
    return groups.has(passage.link) && isFlush(passage);
  };
}

/** Matches a COMMIT or its acknowledgement, by default that of a write to the books. */
function commit(direction: Passage['direction'], isSign = isFlush) {
  const marked = new Set<Link>();
  return (passage: Passage) => {
    if (isSign(passage)) marked.add(passage.link);
    else if (passage.bytes.includes('ROLLBACK')) marked.delete(passage.link);
    return marked.has(passage.link) && carrying(direction, 'COMMIT')(passage);
  };
}

const cut = (link: Link) => link.cut();
const fronts = ({ cluster }: Scene) => cluster.servers.map(({ front }) => front);
const backs = ({ cluster }: Scene) => cluster.servers.map(({ database }) => database);

/** Kills the first of these processes that comes to the moment, and starts it again. */
async function kill(members: Member[], moment: Moment) {
  await (await strike(members, moment, (member) => void member.kill())).member.start();
}

function killInWrite({ random }: Scene, members: Member[]) {
  return kill(members, random.pick([isFlush, commit('request'), commit('reply')]));
}

/** It reads events only for the webhooks that it is claiming. */
function killClaimingWorker({ cluster }: Scene) {
  return kill(cluster.workers, commit('reply', carrying('reply', 'payment.recorded')));
}

/** Brings the fault's moment about, in case the usual clients do not. */
function during(story: Story, fault: Fault): Fault {
  return (scene) => {
    scene.workload.add(story, scene.random.pick(scene.workload.histories));
    return fault(scene);
  };
}

async function fillDisk(scene: Scene) {
  const { disk } = scene.cluster;
  const told = intercept(fronts(scene), carrying('reply', "The database's disk is full"), () => undefined);
  await disk.setFull(true);
  await told;
  await sleep(scene.random.between(500, 1_500));
  await disk.setFull(false);
  await writeThroughEachServer(scene);
}

async function crashPostgres(scene: Scene) {
  await intercept(backs(scene), isFlush, () => undefined);
  await scene.cluster.postgres.crash();
  await scene.cluster.postgres.start();
  await writeThroughEachServer(scene);
}

async function terminateBackends(scene: Scene) {
  await intercept(backs(scene), isFlush, () => undefined);
  await scene.cluster.postgres.sql(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND application_name <> 'fault test'",
  );
  await writeThroughEachServer(scene);
}

/** Shows that no server needs a restart. */
export async function writeThroughEachServer({ cluster, workload, random }: Scene) {
  for (const { url } of cluster.servers) await workload.writeThrough(url, random.pick(workload.histories));
}

function freezeServer(scene: Scene, moment: Moment, stuck: RegExp) {
  return freeze(scene, scene.cluster.servers, moment, stuck);
}

function freezeInLargeInvoice(direction: Passage['direction'], stuck: RegExp): Fault {
  return during(creditLargeInvoice, (scene) => {
    // On a connection that has it prepared, a statement that is half sent leaves its backend idle, and a time-out applies.
    if (direction === 'request') for (const proxy of backs(scene)) proxy.cutAll();
    return freezeServer(scene, carrying(direction, FILLER), stuck);
  });
}

function upsetReceiver(mood: WebhookReceiver['mood']): Fault {
  return async ({ receiver, random }) => {
    const countBefore = receiver.requestCount;
    receiver.mood = mood;
    await eventually(() => {
      if (receiver.requestCount === countBefore) throw new Error('Webhooks have stopped');
    });
    await sleep(random.between(0, 500));
    receiver.mood = 'accepting';
  };
}

const AFTER_FLUSH = /^idle in transaction ClientRead SET CONSTRAINTS/;

/** A worker can neither start nor be seen to hold a lock while the database is down. */
const oneAtATime = pLimit(1);
const alone =
  (fault: Fault): Fault =>
  (scene) =>
    oneAtATime(() => fault(scene));

/** One at a time, so that one server is always left. A fault that returns false has missed, and is tried again. */
export const PROCESS_FAULTS: Record<string, Fault> = {
  'server killed in a write': (scene) => killInWrite(scene, scene.cluster.servers),
  'server frozen with a lock': (scene) => freezeServer(scene, isFlush, AFTER_FLUSH),
  "server frozen with a group's locks": (scene) => freezeServer(scene, groupFlush(), AFTER_FLUSH),
  'server frozen sending a large statement': freezeInLargeInvoice('request', /ClientRead INSERT/),
  'server frozen receiving a large result': freezeInLargeInvoice('reply', /^active ClientWrite/),
  'PostgreSQL crashed': alone(crashPostgres),
  'backends terminated': alone(terminateBackends),
  'disk full': alone(fillDisk),
};

/** These strike beside the faults of servers. */
export const WORKER_FAULTS: Record<string, Fault> = {
  'worker killed claiming webhooks': alone(killClaimingWorker),
  'worker killed in a write': alone(during(moveInManyInvoices, (scene) => killInWrite(scene, scene.cluster.workers))),
  'worker frozen with a lock': alone(
    during(billOnSchedule, (scene) => freeze(scene, scene.cluster.workers, isFlush, AFTER_FLUSH)),
  ),
};

/** These strike during the others too. */
export const NETWORK_FAULTS: Record<string, Fault> = {
  'cut before a request': (scene) => intercept(fronts(scene), carrying('request', 'mutation'), cut),
  'cut before its reply': (scene) => intercept(fronts(scene), carrying('reply', '"replayed":false'), cut),
  'cut before COMMIT': (scene) => intercept(backs(scene), commit('request'), cut),
  'cut between COMMIT and its acknowledgement': (scene) => intercept(backs(scene), commit('reply'), cut),
  "cut between a group's COMMIT and its acknowledgement": (scene) =>
    intercept(backs(scene), commit('reply', groupFlush()), cut),
  'subscriber cut off': (scene) => intercept(fronts(scene), carrying('reply', '"type":"next"'), cut),
  'receiver failing': upsetReceiver('failing'),
  'receiver hanging': upsetReceiver('hanging'),
};
