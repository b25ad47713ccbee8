// Whatever is not about a tenant's sub-accounts must not read them.
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { rowsRead, stopAutovacuum } from './support';

const WALLETS = 10_000;

const world = useWorld();
let firm: Firm;

const liability = (code: string, parentCode?: string) => ({ code, name: code, type: 'LIABILITY', parentCode });

beforeAll(async () => {
  await stopAutovacuum(world);
  firm = await world.newFirm();
  for (const account of [liability('wallets'), liability('writers'), liability('writer:1', 'writers')]) {
    await firm.mutate('createAccount', account);
  }
  await world.sql('ANALYZE');
  await world.sql(`UPDATE accounts SET sub_account_count = ${WALLETS} WHERE code = 'wallets'`);
  await world.sql(
    `INSERT INTO accounts (tenant_id, id, code, name, type, parent_code)
     SELECT $1, 'acc_0' || n, 'wallet:' || n, 'Wallet', 'LIABILITY', 'wallets' FROM generate_series(1, ${WALLETS}) AS n`,
    [firm.tenantId],
  );
});

test.each(['old', 'fresh'])('with %s statistics, a request reads few accounts', async (statistics) => {
  if (statistics === 'fresh') await world.sql('ANALYZE');
  const requests = [
    () => firm.query('{ trialBalance { balanced } accounts { totalCount nodes { code } } }'),
    () => firm.query('{ account(code: "wallets") { balance { amount } subAccounts { totalCount nodes { code } } } }'),
    () => firm.query('{ accounts(parentCode: "wallets") { totalCount } }'),
    () => firm.query('{ accounts(parentCode: "wallets", type: ASSET) { totalCount nodes { code } } }'),
    () => firm.query('{ account(code: "writers") { subAccounts { nodes { code } } } }'),
    () => firm.mutate('createAccount', liability(statistics)),
    () => firm.mutate('createAccount', liability(`wallet:${statistics}`, 'wallets')),
    () => firm.refusal('archiveAccount', { code: 'wallets' }),
  ];
  for (const request of requests) expect(await rowsRead(world.server, request, 'accounts')).toBeLessThan(300);
});
