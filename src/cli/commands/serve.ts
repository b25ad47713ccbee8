import { Command } from 'commander';
import type { Services } from '../../books/services';
import { migrate } from '../../database/migrate';
import { type Server, startServer } from '../../http/server';
import { BadInputError } from '../../values/errors';
import { startWorker } from '../../worker/worker';
import { banner } from '../banner';
import { readConfiguration } from '../configuration';
import { accessDatabase } from '../database-access';
import { createFirstTenant } from '../first-tenant';
import { createLogger } from '../logger';
import { openServices } from '../services';
import { stopRequested } from '../shutdown';

const LISTEN_FAILURES: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Set PORT to another.',
  EACCES: 'this user may not open that port. Set PORT to another.',
  EADDRNOTAVAIL: 'HOST is not an address of this machine.',
  ENOTFOUND: 'HOST is not a known name.',
  EAI_AGAIN: 'HOST is not a known name.',
};

export function serveCommand(): Command {
  return new Command('serve')
    .description('migrate the database, then serve the API on HOST:PORT and do the background work')
    .action(serve);
}

async function serve(): Promise<void> {
  const configuration = readConfiguration();
  const logger = createLogger(configuration.logLevel);
  const stop = stopRequested(logger);
  // Each part is closed before those that it was built on, also when a later one fails to start.
  const closers: (() => Promise<unknown>)[] = [];
  try {
    const access = await accessDatabase(configuration, (err) => logger.error({ err }, 'the local cluster is down'));
    closers.unshift(() => access.close());
    await migrate(access.url);
    const services = await openServices(access.url, configuration, logger);
    closers.unshift(() => services.close());
    const server = await listen(services);
    closers.unshift(() => server.close());
    const worker = await startWorker(services);
    // Side by side, so that the server takes no new requests while a slow job ends.
    closers[0] = () => Promise.all([server.close(), worker.stop()]);

    // Last, so that a failed start cannot make a tenant whose key nobody sees.
    console.log(banner(services.publicUrl, access.description, await createFirstTenant(services.database)));
    await stop;
  } finally {
    for (const close of closers) await close().catch((err: unknown) => logger.error({ err }, 'failed to close'));
  }
  logger.info('stopped');
}

async function listen(services: Services): Promise<Server> {
  try {
    return await startServer(services);
  } catch (error) {
    const reason = LISTEN_FAILURES[(error as NodeJS.ErrnoException).code ?? ''];
    const { host, port } = services.settings;
    throw reason ? new BadInputError(`Cannot listen on ${host}:${port}: ${reason}`) : error;
  }
}
