import { Logger, parseCrontab, run, type Task } from 'graphile-worker';
import type { Services } from '../books/services';
import { wake } from './chore';
import { CHORES } from './chores';

export interface Worker {
  /** Waits for the jobs under way. */
  stop(): Promise<void>;
}

export async function startWorker(services: Services): Promise<Worker> {
  const { database, logger } = services;
  const sweep: Task = async () => {
    for (const chore of CHORES) {
      for (const tenantId of await chore.findDue(services)) await wake(database, chore, tenantId);
    }
  };
  const tasks = CHORES.map((chore): [string, Task] => [
    chore.name,
    (payload) => chore.run(services, (payload as { tenantId: string }).tenantId),
  ]);

  const runner = await run({
    connectionString: database.options.url,
    noPreparedStatements: database.options.transactionPooling,
    noHandleSignals: true,
    concurrency: 4,
    maxPoolSize: 4,
    taskList: { sweep, ...Object.fromEntries(tasks) },
    parsedCronItems: parseCrontab('* * * * * sweep ?max=1&jobKey=sweep'),
    logger: new Logger(() => (level, message) => logger[(level as string) === 'error' ? 'error' : 'debug'](message)),
  });
  await runner.addJob('sweep', {}, { jobKey: 'sweep', maxAttempts: 1 });
  return { stop: () => runner.stop() };
}
