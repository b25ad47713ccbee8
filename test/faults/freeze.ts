import { setTimeout as sleep } from 'node:timers/promises';
import { type Member, strike } from './cluster';
import type { Scene } from './faults';
import type { Moment } from './proxy';
import { newCustomer } from './stories/billing';

export const MAX_HOLD_MS = 15_000;

/** Which of these backends hold a tenant's lock. A locked row has its holder's transaction in `xmax`. */
const HOLDERS = `
  SELECT pid, tenant_id, concat_ws(' ', state, wait_event, ltrim(query)) AS doing
  FROM pg_stat_activity JOIN book_heads ON book_heads.xmax = backend_xid WHERE pid = ANY ($1)`;

/**
 * Stops one of these processes at this moment, and keeps it stopped until each tenant that it held has taken a write.
 * It tells whether its backend was seen holding the lock in the `stuck` state.
 */
export async function freeze({ cluster, workload, holdsMs }: Scene, members: Member[], moment: Moment, stuck: RegExp) {
  const { link, member } = await strike(members, moment, (member) => member.signal('SIGSTOP'));
  const frozenAt = Date.now();

  try {
    const pids = [...link.proxy.links].map(({ backendPid }) => backendPid);
    const heldIds = new Set<string>();
    let lastState = '';
    let heldMs = 0;
    for (;;) {
      // Taken before the look, so that a slow look cannot add to the time.
      const elapsedMs = Date.now() - frozenAt;
      const holders = await cluster.postgres.sql(HOLDERS, [pids]);
      if (holders.length === 0) break;
      heldMs = elapsedMs;
      if (heldMs > MAX_HOLD_MS) throw new Error(`A frozen process still holds a tenant: ${JSON.stringify(holders)}`);
      for (const { pid, tenant_id, doing } of holders) {
        heldIds.add(tenant_id);
        if (pid === link.backendPid) lastState = doing;
      }
      await sleep(100);
    }
    holdsMs.push(heldMs);

    const held = workload.histories.filter(({ tenantId }) => heldIds.has(tenantId));
    await Promise.all(held.map((history) => newCustomer(workload.newClient(history))));
    return stuck.test(lastState);
  } finally {
    member.signal('SIGCONT');
  }
}
