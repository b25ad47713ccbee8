import { expireHolds } from '../../src/features/holds/expire-holds';
import { placeHold } from '../../src/features/holds/place-hold';
import { entries, fundsOf, marketplace, place, transfer } from '../holds/wallets';
import { runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { rowsRead, stopAutovacuum, writeAll } from './support';

const world = useWorld();

test('nothing reads all of the holds of an account that has many', async () => {
  await stopAutovacuum(world);
  await place(await marketplace(world, { ann: 1 }), 'ann', 'cash', '1');
  await world.sql('ANALYZE');

  const firm = await marketplace(world, { ann: 1_000, bob: 10, shop: 0 });
  await place(firm, 'bob', 'shop', '1', { externalId: 'oldest' });
  const expiresAt = new Date('2999-01-01');
  const many = await writeAll(world, firm, placeHold, Array(900).fill(transfer('ann', 'shop', '1', { expiresAt })));
  const longAgo = firm.on(await world.startServer({ clock: () => new Date('2020-01-01') }));
  const anOpenHold = () => many.pop().hold.id;

  const page = (filter: string) => () => firm.query(`{ holds(first: 5, ${filter}) { nodes { description } } }`);
  const works = {
    available: () => fundsOf(firm, 'ann'),
    availableOfParent: () => fundsOf(firm, 'wallets'),
    posting: () => firm.mutate('postTransaction', transfer('ann', 'shop', '1')),
    refusal: () => firm.attempt('postTransaction', transfer('ann', 'shop', '500')),
    placing: () => place(firm, 'ann', 'shop', '1'),
    capturing: () => firm.mutate('captureHold', { holdId: anOpenHold(), entries: entries(['ann', 1], ['shop', -1]) }),
    releasing: () => firm.mutate('releaseHold', { holdId: anOpenHold() }),
    archiving: () => firm.attempt('archiveAccount', { code: 'ann' }),
    open: page('statuses: [OPEN]'),
    captured: page('statuses: [CAPTURED]'),
    expired: page('statuses: [EXPIRED]'),
    ofBusyAccount: page('accountCode: "shop"'),
    ofQuietAccount: page('accountCode: "bob"'),
    capturedOfParent: page('accountCode: "wallets", statuses: [CAPTURED]'),
    expiredOfParent: page('accountCode: "wallets", statuses: [EXPIRED]'),
    byExternalId: page('externalId: "oldest"'),
    counted: () => firm.query('{ holds(accountCode: "bob") { totalCount } }'),
    ofTransactions: () => firm.query('{ transactions(first: 5) { nodes { hold { id } } } }'),
    expiring: () => runOnce(world.server.services, expireHolds, firm.tenantId),
  };
  const tooMany = [];
  for (const statistics of ['old', 'fresh']) {
    await place(longAgo, 'ann', 'shop', '1', { expiresAt: '2020-01-02T00:00:00Z' });
    for (const [name, work] of Object.entries(works)) {
      const count = await rowsRead(world.server, work);
      if (count > 200) tooMany.push(`${name}, with ${statistics} statistics: ${count}`);
    }
    await world.sql('ANALYZE');
  }
  expect(tooMany).toEqual([]);
});
