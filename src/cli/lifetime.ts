import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';
import { migrate } from '../platform/database/migrate';
import type { Services } from '../platform/services';
import { readConfiguration } from './configuration';
import { accessDatabase } from './database-access';
import { createLogger } from './logger';
import { openServices } from './services';

/** Under the 30 seconds that Kubernetes allows before it kills a process. */
const DRAIN_LIMIT_MS = 25_000;

/** They hold for every thread. V8 reads them anew at each collection and compilation, so they can be set after its start. */
const MEMORY_FLAGS = [
  // On a large machine, a heap may otherwise grow to four times what is in use before its garbage is collected.
  '--heap-growing-percent=100',
  // To optimise the fonts' WebAssembly takes each PDF thread tens of megabytes, and saves it little time.
  '--no-wasm-dynamic-tiering',
  '--no-wasm-tier-up',
];

export interface Lifetime {
  services: Services;
  /** For people to read, so it holds no password. */
  databaseDescription: string;
  isLocalCluster: boolean;
  /** These run side by side, so that the server takes no new requests while a slow job ends. */
  onStop: (stop: () => Promise<void>) => void;
}

/** Opens the migrated database, starts the work, and stops it all at a signal or if it fails to start. */
export async function runUntilStopped(start: (lifetime: Lifetime) => void | Promise<void>): Promise<void> {
  for (const flag of MEMORY_FLAGS) setFlagsFromString(flag);
  const configuration = readConfiguration();
  const logger = createLogger(configuration.logLevel);
  const signal = stopRequested(logger);
  // Each part is closed before those that it was built on.
  const closers: (() => Promise<unknown>)[] = [];
  try {
    const access = await accessDatabase(configuration, (err) => logger.error({ err }, 'the local cluster is down'));
    closers.unshift(() => access.close());
    await migrate(access.url, { report: (step) => logger.info(step) });
    const services = await openServices(access.url, configuration, logger);
    closers.unshift(() => services.close());
    const stops: (() => Promise<void>)[] = [];
    closers.unshift(() => Promise.all(stops.map((stop) => stop())));

    const isLocalCluster = configuration.databaseUrl === undefined;
    await start({
      services,
      databaseDescription: access.description,
      isLocalCluster,
      onStop: (stop) => stops.push(stop),
    });
    await signal;
  } finally {
    for (const close of closers) await close().catch((err: unknown) => logger.error({ err }, 'failed to close'));
  }
  logger.info('stopped');
}

/**
 * Resolves on SIGTERM or SIGINT, from when the process has a limited time to finish. A repeated
 * signal changes nothing, because one Ctrl-C arrives twice: from the terminal and through npm.
 */
async function stopRequested(logger: Logger): Promise<void> {
  const signal = await new Promise<NodeJS.Signals>((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  logger.info({ signal }, 'finishing the work in flight');
  setTimeout(() => {
    logger.error('gave up waiting for the work in flight');
    process.exit(1);
  }, DRAIN_LIMIT_MS).unref();
}
