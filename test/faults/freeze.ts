import { setTimeout as sleep } from 'node:timers/promises';
import { type Member, strike } from './cluster';
import type { Scene } from './faults';
import type { Moment } from './proxy';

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
  const writeTo = (tenantId: string) => {
    const history = workload.histories.find((each) => each.tenantId === tenantId)!;
    const others = cluster.servers.filter((server) => server !== member);
    return Promise.all(others.map(({ url }) => workload.writeThrough(url, history)));
  };

  try {
    const pids = [...link.proxy.links].map(({ backendPid }) => backendPid);
    const writes = new Map<string, Promise<unknown>>();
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
        // It is a waiting writer that ends a stalled one, and the tenant's own clients may all be waiting for a read.
        if (!writes.has(tenant_id)) writes.set(tenant_id, writeTo(tenant_id));
        if (pid === link.backendPid) lastState = doing;
      }
      await sleep(100);
    }
    holdsMs.push(heldMs);

    await Promise.all(writes.values());
    if (!stuck.test(lastState)) console.log(`The frozen backend was ${lastState.slice(0, 80) || 'without a lock'}.`);
    return stuck.test(lastState);
  } finally {
    member.signal('SIGCONT');
  }
}
