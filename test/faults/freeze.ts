import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/eventually';
import type { Scene } from './faults';
import { intercept, type Link, type Passage } from './proxy';

export const MAX_HOLD_MS = 15_000;

/** Which of these backends hold a tenant's lock. A locked row has its holder's transaction in `xmax`. */
const HOLDERS = `
  SELECT pid, tenant_id, event_sequence, concat_ws(' ', state, wait_event, ltrim(query)) AS doing
  FROM pg_stat_activity JOIN book_heads ON book_heads.xmax = backend_xid WHERE pid = ANY ($1)`;

/**
 * Stops a server at this moment, and keeps it stopped until the other one writes to its tenants again.
 * It tells whether its backend was seen holding the lock in the `stuck` state.
 */
export async function freezeServer({ cluster, holdsMs }: Scene, moment: (passage: Passage) => boolean, stuck: RegExp) {
  const { postgres, servers } = cluster;
  const serverOf = ({ proxy }: Link) => servers.find(({ database }) => database === proxy)!;
  const link = await intercept(
    servers.map(({ database }) => database),
    moment,
    (link) => serverOf(link).signal('SIGSTOP'),
  );
  const frozenAt = Date.now();

  try {
    const pids = [...link.proxy.links].map(({ backendPid }) => backendPid);
    const sequencesHeld = new Map<string, string>();
    let lastState = '';
    let heldMs = 0;
    for (;;) {
      // Taken before the look, so that a slow look cannot add to the time.
      const elapsedMs = Date.now() - frozenAt;
      const holders = await postgres.sql(HOLDERS, [pids]);
      if (holders.length === 0) break;
      heldMs = elapsedMs;
      if (heldMs > MAX_HOLD_MS) throw new Error(`A frozen server still holds a tenant: ${JSON.stringify(holders)}`);
      for (const { pid, tenant_id, event_sequence, doing } of holders) {
        sequencesHeld.set(tenant_id, event_sequence);
        if (pid === link.backendPid) lastState = doing;
      }
      await sleep(100);
    }
    holdsMs.push(heldMs);

    for (const held of sequencesHeld) {
      await eventually(async () => {
        const moved = await postgres.sql('SELECT FROM book_heads WHERE tenant_id = $1 AND event_sequence > $2', held);
        if (moved.length === 0) throw new Error(`Nothing is written to ${held[0]} while a server is frozen`);
      });
    }
    return stuck.test(lastState);
  } finally {
    serverOf(link).signal('SIGCONT');
  }
}
