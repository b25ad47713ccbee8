import { setTimeout as sleep } from 'node:timers/promises';
import '../../src/features';
import { createTenant } from '../../src/features/tenants/create-tenant';
import { Database } from '../../src/platform/database/database';
import { Keyring } from '../../src/platform/secrets/keyring';
import { parseCurrency } from '../../src/platform/values/currency';
import { checkBooks, checkEvents, countWorkLeft, noteEarlierHistory, type Sql } from './checker';
import type { Cluster } from './cluster';
import {
  type Fault,
  NETWORK_FAULTS,
  PROCESS_FAULTS,
  type Scene,
  WORKER_FAULTS,
  writeThroughEachServer,
} from './faults';
import { History } from './history';
import { Subscriber, WebhookReceiver } from './listeners';
import { Network } from './network';
import { Random } from './random';
import { USUAL_MIX } from './stories';
import { connectStripe } from './stories/checkout';
import { adoptReleasedTenant, RELEASED, resendReleasedRequests } from './stories/released';
import { CURRENCY } from './stories/story';
import { Workload } from './workload';

/** The run goes on until it has reached all four figures, and every kind of fault has hit. */
export interface Plan {
  seed: string;
  seconds: number;
  requests: number;
  operations: number;
  faults: number;
  clients: number;
  quietTenants: number;
  lateCopies: number;
  /** Overrides the four figures. */
  maxSeconds?: number;
}

const BUSY_TENANTS = 3;
/** These take seconds each, and the rest an instant. */
const PROCESS_FAULT_SHARE = 1 / 6;
const PROCESS_FAULTS_PER_WORKER_FAULT = 3;
/** Only a hang lasts this long. */
const STALL_LIMIT_MS = 300_000;

export class Run {
  readonly hits = new Map<string, number>();
  readonly holdsMs: number[] = [];
  readonly receiver = new WebhookReceiver();
  readonly subscribers: Subscriber[] = [];
  readonly histories: History[] = [];
  readonly network: Network;
  private readonly workload: Workload;
  private readonly sql: Sql = (text, values) => this.cluster.postgres.sql(text, values);
  private startedAt = Date.now();

  constructor(
    private readonly cluster: Cluster,
    private readonly plan: Plan,
  ) {
    this.network = new Network(cluster.servers.map(({ url }) => url));
    this.workload = new Workload(this.network, this.histories, plan.seed, plan.lateCopies);
  }

  get faultCount() {
    return sum([...this.hits.values()]);
  }

  /** Without the keys of earlier history. */
  get operationCount() {
    return sum(this.histories.map(({ intents }) => intents.length)) - RELEASED.requests.length;
  }

  get seconds() {
    return Math.round((Date.now() - this.startedAt) / 1000);
  }

  /** The first busy tenant is the one that the released version wrote. */
  async addTenants() {
    await this.receiver.start();
    await adoptReleasedTenant(this.sql, this.network.urls[0]!);
    await this.watch(RELEASED);
    const database = await Database.open({ url: this.cluster.postgres.url });
    const keyring = new Keyring({ current: this.cluster.secretKey, spare: [] });
    const settings = { currency: parseCurrency(CURRENCY), timeZone: 'UTC', requestsPerMinute: 1e9 };
    for (let number = 2; number <= BUSY_TENANTS + this.plan.quietTenants; number++)
      await this.watch(await createTenant(database, { name: `Firm ${number}`, ...settings }, keyring));
    await database.close();
  }

  async workUnderFaults() {
    this.startedAt = Date.now();
    const working = this.workload.run(USUAL_MIX, (index) =>
      index < BUSY_TENANTS ? Math.ceil(this.plan.clients / BUSY_TENANTS) : 1,
    );
    this.workload.add(resendReleasedRequests, this.histories[0]!);

    let isOver = false;
    const processFaults = this.inflict(
      'process',
      PROCESS_FAULTS,
      () => this.countOf(PROCESS_FAULTS) <= this.faultsDue() * PROCESS_FAULT_SHARE,
      () => this.isLongEnough(),
    ).then(() => (isOver = true));
    const workerFaults = this.inflict(
      'worker',
      WORKER_FAULTS,
      () => isOver || this.countOf(WORKER_FAULTS) * PROCESS_FAULTS_PER_WORKER_FAULT <= this.countOf(PROCESS_FAULTS),
      () => isOver,
    );
    const networkFaults = this.inflict(
      'network',
      NETWORK_FAULTS,
      () => this.faultCount <= this.faultsDue(),
      () => isOver,
    );
    await Promise.race([working, Promise.all([processFaults, workerFaults, networkFaults])]);
    this.workload.stop();
    await within('The last requests', Promise.all([working, writeThroughEachServer(this.scene('end'))]));
  }

  /** Every problem that the checker or `quittance verify` finds. */
  async check() {
    await untilNone(() => countWorkLeft(this.sql, this.histories));
    await this.sql('ANALYZE');
    const problems = [];
    for (const history of this.histories) problems.push(await checkBooks(this.sql, history));
    problems.push(await this.verify(), await this.verify('--tenant', RELEASED.tenantId, '--head', RELEASED.headHash));
    await untilNone(() => this.countUnheard());
    for (const history of this.histories) problems.push(await checkEvents(this.sql, history));
    return problems.flat();
  }

  private async watch({ tenantId, apiKey }: Pick<History, 'tenantId' | 'apiKey'>) {
    const { urls } = this.network;
    const history = new History(tenantId, apiKey);
    const subscriber = new Subscriber(history, urls, new Random(`${this.plan.seed} ${this.histories.length}`));
    await connectStripe(history, this.cluster.stripe, urls[0]!);
    await this.receiver.register(history, urls[0]!);
    await noteEarlierHistory(this.sql, history);
    await subscriber.start();
    this.histories.push(history);
    this.subscribers.push(subscriber);
  }

  private verify(...options: string[]) {
    return this.cluster.run('verify', ...options).then(
      () => [],
      ({ stdout, message }) => [`${message}${stdout}`],
    );
  }

  private countOf(faults: Record<string, Fault>) {
    return sum(Object.keys(faults).map((name) => this.hits.get(name) ?? 0));
  }

  private isLongEnough() {
    const { seconds, faults, maxSeconds = Infinity } = this.plan;
    return (
      this.seconds >= maxSeconds || (this.seconds >= seconds && this.shareDone() >= 1 && this.faultCount >= faults)
    );
  }

  /** Of the requests and operations that the plan asks for. */
  private shareDone() {
    const { requests, operations } = this.plan;
    const shareOf = (count: number, wanted: number) => (wanted > 0 ? count / wanted : 1);
    return Math.min(shareOf(this.network.answeredCount, requests), shareOf(this.operationCount, operations));
  }

  /** How many faults should have hit by now, if they are to be spread over the whole run. */
  private faultsDue() {
    const { faults, maxSeconds = Infinity } = this.plan;
    const progress = Math.max(this.shareDone(), this.seconds / maxSeconds);
    return faults > 0 && progress < 1 ? faults * progress : Infinity;
  }

  /** Goes through the faults again and again, in shuffled order. */
  private async inflict(series: string, faults: Record<string, Fault>, isDue: () => boolean, mayEnd: () => boolean) {
    const scene = this.scene(series);
    const isDone = () => mayEnd() && Object.keys(faults).every((name) => this.hits.has(name));
    for (;;) {
      for (const [name, fault] of scene.random.shuffle(Object.entries(faults))) {
        await sleep(scene.random.between(200, 1_000));
        while (!isDue()) await sleep(100);
        if (isDone()) return;
        while ((await within(name, fault(scene))) === false) console.log(`Missed, so once more: ${name}`);
        this.hits.set(name, (this.hits.get(name) ?? 0) + 1);
      }
    }
  }

  private scene(series: string): Scene {
    const { cluster, workload, receiver, holdsMs, plan } = this;
    return { cluster, workload, receiver, holdsMs, random: new Random(`${plan.seed} ${series}`) };
  }

  /** Each event is owed to the receiver and to a subscriber. */
  private async countUnheard() {
    const [{ count }] = await this.sql('SELECT sum(event_sequence)::int AS count FROM book_heads');
    const accounted = ({ listenedAfter, webhooks, subscribed }: History) =>
      2 * Number(listenedAfter) + [...webhooks.values()].filter(Boolean).length + subscribed.length;
    return 2 * count - sum(this.histories.map(accounted));
  }
}

export function sum(counts: number[]) {
  return counts.reduce((total, count) => total + count, 0);
}

/** It gives up once the count no longer falls, and the checker then names what is missing. */
async function untilNone(count: () => Promise<number>) {
  for (let least = Infinity, fellAt = Date.now(); Date.now() - fellAt < STALL_LIMIT_MS; await sleep(500)) {
    const left = await count();
    if (left <= 0) return;
    if (left < least) [least, fellAt] = [left, Date.now()];
  }
}

function within(task: string, work: Promise<unknown>) {
  const stalled = sleep(STALL_LIMIT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`${task}: not over after ${STALL_LIMIT_MS / 1000} seconds`);
  });
  return Promise.race([work, stalled]);
}
