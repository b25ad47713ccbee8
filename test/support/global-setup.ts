import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type LocalCluster, openLocalCluster } from '../../src/platform/database/local-cluster';
import { createTemplate, findCitusWorkers, stopWaitingForDisk } from './databases';
import { tuneV8 } from './v8-flags';

// Not the user's own temporary directory, which root's PostgreSQL account may be unable to enter.
const PARENT = '/tmp';

declare global {
  var testCluster: LocalCluster | undefined;
}

/** Gives this run a directory and a throw-away cluster, unless TEST_DATABASE_URL names a superuser's connection. */
export default async function globalSetup() {
  removeAbandonedClusters();
  tuneV8();
  process.env.TEST_DIRECTORY = mkdtempSync(join(PARENT, `quittance-jest-${process.pid}-`));
  if (process.env.TEST_DATABASE_URL) {
    await findCitusWorkers();
  } else {
    globalThis.testCluster = await openLocalCluster({ dataDirectory: process.env.TEST_DIRECTORY });
    process.env.TEST_DATABASE_URL = globalThis.testCluster.url;
    await stopWaitingForDisk();
  }
  await createTemplate();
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
