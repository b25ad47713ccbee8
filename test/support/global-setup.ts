import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openLocalCluster } from '../../src/platform/database/local-cluster';
import { createTemplate, findCitusWorkers, stopWaitingForDisk } from './databases';

// Not the user's own temporary directory, which root's PostgreSQL account may be unable to enter.
const PARENT = '/tmp';

declare global {
  var removeTestCluster: (() => Promise<void>) | undefined;
}

/** Gives this run a throw-away cluster, unless TEST_DATABASE_URL names a superuser's connection. */
export default async function globalSetup() {
  await (process.env.TEST_DATABASE_URL ? findCitusWorkers() : openTestCluster());
  await createTemplate();
}

async function openTestCluster() {
  removeAbandonedClusters();
  const dataDirectory = mkdtempSync(join(PARENT, `quittance-jest-${process.pid}-`));
  const cluster = await openLocalCluster({ dataDirectory });
  process.env.TEST_DATABASE_URL = cluster.url;
  globalThis.removeTestCluster = async () => {
    await cluster.close();
    rmSync(dataDirectory, { recursive: true });
    // In watch mode the next run shares this process.
    delete process.env.TEST_DATABASE_URL;
  };
  await stopWaitingForDisk();
}

/** An interrupted run leaves its cluster up. PostgreSQL exits once it finds its files gone. */
function removeAbandonedClusters() {
  for (const name of readdirSync(PARENT)) {
    const pid = /^quittance-jest-(\d+)-/.exec(name)?.[1];
    if (pid === undefined || isAlive(Number(pid))) continue;
    const directory = join(PARENT, name);
    if (statSync(directory, { throwIfNoEntry: false })?.uid !== process.getuid?.()) continue;
    rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  }
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
