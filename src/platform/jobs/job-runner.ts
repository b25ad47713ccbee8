import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type Limit } from 'p-limit';
import type { Logger } from 'pino';
import { isOutage } from '../database/errors';
import { Poller } from '../database/poller';
import type { Services } from '../services';
import { getOrCreate, groupBy } from '../values/collections';
import { DAY_MS, MINUTE_MS } from '../values/dates';
import type { Due, Job, When } from './job';
import { exceptLeftAlone } from './left-alone';

const SECOND_MS = 1_000;
const DEFAULT_CONCURRENCY = 2;
const DEFAULT_PAUSE_MS = 100;

/** The work of one tenant, or one part of it, for as long as it runs or waits for something. */
interface Task extends Pick<Due, 'tenantId' | 'partId'> {
  isWoken?: boolean;
  awaitsEvent?: boolean;
  running?: Promise<void>;
  onWake?: () => void;
  alarm?: { at: Date; timer: NodeJS.Timeout };
}

/** Finds one job's work and runs it, until it is stopped. A task never overlaps itself, and tasks start in order. */
export class JobRunner {
  /** By tenant, then by part. */
  private readonly tasks = new Map<string, Map<string | undefined, Task>>();
  private lastLook?: { minute: number; atMs: number };
  private lastFound = new Map<string, Due[]>();
  private readonly stopping = new AbortController();
  private readonly logger: Logger;
  private readonly limit: Limit;
  private readonly looks: Poller;
  private readonly stopListening: (() => void)[] = [];

  constructor(
    private readonly services: Services,
    private readonly job: Job,
  ) {
    // Every task's pause listens to it.
    setMaxListeners(Infinity, this.stopping.signal);
    this.logger = services.logger.child({ job: job.name });
    this.limit = pLimit(job.concurrency ?? DEFAULT_CONCURRENCY);
    this.looks = new Poller(() => this.look(), { task: 'look for work', logger: this.logger, intervalMs: SECOND_MS });
    this.looks.nudge();

    const { wakeUps } = services;
    this.stopListening.push(
      wakeUps.onJob(job, (tenantId) => (job.hasParts ? this.lookNow() : this.schedule({ tenantId }, 'now'))),
    );
    if (!job.followsLog) return;
    this.stopListening.push(
      wakeUps.onEvents((tenantId) => this.tasks.get(tenantId)?.forEach((task) => this.wake(task))),
    );
  }

  /** Begins no more runs, and waits for those under way. */
  async stop(): Promise<void> {
    this.stopping.abort();
    for (const stop of this.stopListening) stop();
    const tasks = [...this.tasks.values()].flatMap((ofTenant) => [...ofTenant.values()]);
    for (const { alarm } of tasks) clearTimeout(alarm?.timer);
    await Promise.all([this.looks.stop(), ...tasks.flatMap(({ running }) => running ?? [])]);
  }

  private lookNow(): void {
    this.lastLook = undefined;
    this.looks.nudge();
  }

  private async look(): Promise<void> {
    const { job, services, lastLook } = this;
    const minute = Math.floor(services.clock().getTime() / MINUTE_MS);
    const isFullLook = minute !== lastLook?.minute;
    const needsWakeUps = job.wakeOn !== undefined || job.followsLog;
    const mayHaveMissed = needsWakeUps && !services.wakeUps.hasListenedSince(lastLook?.atMs ?? 0);
    if (!isFullLook && !mayHaveMissed && !job.looksEverySecond) return;

    this.lastLook = { minute, atMs: performance.now() };
    const found = await job
      .findDue(services)
      .then((due) => exceptLeftAlone(services.database, due))
      .catch((error: unknown) => {
        this.lastLook = undefined;
        throw error;
      });
    for (const due of found) {
      const seen = isFullLook ? undefined : this.lastFound.get(due.tenantId)?.[0]?.lastSequence;
      this.schedule(due, due.lastSequence === seen ? (due.when ?? 'now') : 'now');
    }
    this.lastFound = groupBy(found, ({ tenantId }) => tenantId);
  }

  private schedule({ tenantId, partId }: Due, when: When): void {
    if (this.stopping.signal.aborted) return;
    const ofTenant = getOrCreate(this.tasks, tenantId, () => new Map<string | undefined, Task>());
    const task = getOrCreate(ofTenant, partId, (): Task => ({ tenantId, partId }));
    if (when === 'now') this.wake(task);
    else if (when === 'next event') task.awaitsEvent = true;
    else this.setAlarm(task, when);
  }

  /** The earliest time wins. Its run will name the next. */
  private setAlarm(task: Task, at: Date): void {
    if (task.alarm && task.alarm.at <= at) return;
    clearTimeout(task.alarm?.timer);
    // A delay of more than 24 days would overflow the timer.
    const delayMs = Math.min(at.getTime() - this.services.clock().getTime(), DAY_MS);
    const timer = setTimeout(
      () => {
        task.alarm = undefined;
        this.wake(task);
      },
      Math.max(delayMs, 0),
    );
    task.alarm = { at, timer };
  }

  private wake(task: Task): void {
    if (task.onWake) {
      task.onWake();
      return;
    }
    task.isWoken = true;
    task.running ??= this.runWhileWoken(task);
  }

  private async runWhileWoken(task: Task): Promise<void> {
    const { signal } = this.stopping;
    do {
      const pauseMs = await this.limit(() => this.runOnce(task));
      if (pauseMs > 0) await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    } while (task.isWoken && !signal.aborted);
    task.running = undefined;

    if (task.awaitsEvent || task.alarm) return;
    const ofTenant = this.tasks.get(task.tenantId);
    ofTenant?.delete(task.partId);
    if (ofTenant?.size === 0) this.tasks.delete(task.tenantId);
  }

  /** Gives the pause before the task's next run. It never fails: the retry comes from the next look. */
  private async runOnce(task: Task): Promise<number> {
    const { tenantId, partId } = task;
    const stopping = this.stopping.signal;
    if (stopping.aborted) return 0;
    const startedMs = performance.now();
    task.isWoken = task.awaitsEvent = false;
    try {
      const next = await this.job
        .run(this.services, {
          tenantId,
          partId,
          stopping,
          partCount: () => this.lastFound.get(tenantId)?.length ?? 1,
          onWake: (listener) => (task.onWake = listener),
        })
        .finally(() => (task.onWake = undefined));
      if (next) this.schedule(task, next);
      if (next === 'now') return 0;
    } catch (err) {
      this.logger.error({ err, tenantId, partId }, 'a job failed');
      if (isOutage(err)) this.lastLook = undefined;
    }
    return this.job.pauseMs?.(performance.now() - startedMs) ?? DEFAULT_PAUSE_MS;
  }
}
