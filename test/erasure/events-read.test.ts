import { createAccount } from '../../src/features/ledger/create-account';
import { marketplace } from '../holds/wallets';
import { rowsRead, stopAutovacuum, writeAll } from '../planner/support';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';
import { beginErasure } from './support';

const world = useWorld();
const EVENT_COUNT = 30_000;

// The coordinator does not count the rows that workers read.
testUnlessOnCitus(
  'in a tenant that is newer than the statistics, an erasure reads the event log once, and not for each record',
  async () => {
    await stopAutovacuum(world);
    const firm = await world.newFirm();
    const customerId = (await firm.customer()).id;
    for (const externalId of ['one', 'two']) await firm.draft({ customerId, externalId });
    await world.sql(`
    INSERT INTO events (tenant_id, sequence, type, subject_id, actor, occurred_at, snapshot)
    SELECT tenant_id, event_sequence + each, 'invoice.paid', 'inv_' || each, 'test', now(), '{}'
    FROM book_heads, generate_series(1, ${EVENT_COUNT}) AS each;
    UPDATE book_heads SET event_sequence = event_sequence + ${EVENT_COUNT}`);

    const finish = await beginErasure(world.server, firm, customerId);
    expect(await rowsRead(world.server, finish, 'events')).toBeLessThan(1.5 * EVENT_COUNT);
  },
);

testUnlessOnCitus("an erasure reads each wallet's own metadata, and not the others'", async () => {
  const firm = await marketplace(world, {});
  const wallet = { name: 'Wallet', type: 'LIABILITY', parentCode: 'wallets' };
  const wallets = Array.from({ length: 200 }, (_, index) => ({ ...wallet, code: `w${index}`, metadata: { index } }));
  await writeAll(world, firm, createAccount, wallets);

  const finish = await beginErasure(world.server, firm, (await firm.customer()).id);
  expect(await rowsRead(world.server, finish, 'metadata')).toBeLessThan(5 * wallets.length);
});
