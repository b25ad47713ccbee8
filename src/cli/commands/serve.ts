import { Command } from 'commander';
import { offerSetUp } from '../../features/people/set-up/links';
import { createFirstTenant } from '../../features/tenants/create-first-tenant';
import { type Server, startServer } from '../../platform/http/server';
import { HOLD_NOTICE, isOutboundHeld } from '../../platform/jobs/outbound-hold';
import { Worker } from '../../platform/jobs/worker';
import type { Services } from '../../platform/services';
import { BadInputError } from '../../platform/values/errors';
import { runUntilStopped } from '../lifetime';
import { describeFirstTenant, describeSetUp } from '../new-tenant';

const LISTEN_FAILURES: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Set PORT to another.',
  EACCES: 'this user may not open that port. Set PORT to another.',
  EADDRNOTAVAIL: 'HOST is not an address of this machine.',
  ENOTFOUND: 'HOST is not a known name.',
  EAI_AGAIN: 'HOST is not a known name.',
};

export const serveCommand = new Command('serve')
  .description('migrate the database, then serve the API on HOST:PORT and do the background work')
  .option('--no-worker', 'leave the background work to `quittance worker`')
  .action(serve);

function serve(options: { worker: boolean }): Promise<void> {
  return runUntilStopped(async ({ services, databaseDescription, isLocalCluster, onStop }) => {
    const server = await listen(services);
    onStop(() => server.close());
    if (options.worker) {
      const worker = new Worker(services);
      onStop(() => worker.stop());
    } else if (await isOutboundHeld(services.database)) {
      services.logger.warn(HOLD_NOTICE);
    }
    const canShowSecrets = isLocalCluster || process.stdout.isTTY;
    // Last, so that a failed start cannot make a tenant whose key nobody sees.
    const firstTenant = await createFirstTenant(services, canShowSecrets);
    const setUpUrl = canShowSecrets && (await offerSetUp(services));
    const url = services.publicUrl;
    const banner = [
      `Quittance is ready at ${url}`,
      `  GraphiQL  ${url}/graphiql\n  API       ${url}/graphql\n  Database  ${databaseDescription}`,
      ...(firstTenant ? [describeFirstTenant(firstTenant)] : []),
      ...(setUpUrl ? [describeSetUp(setUpUrl)] : []),
    ];
    console.log(`\n${banner.join('\n\n')}\n`);
  });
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
