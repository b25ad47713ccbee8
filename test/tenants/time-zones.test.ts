import { migrate } from '../../src/platform/database/migrate';
import { fingerprint } from '../../src/platform/writer/fingerprint';
import { useWorld } from '../support/world';

const world = useWorld();

test.each(['BST', 'bst', 'IST', 'EST', 'CET', 'CEST', '+01:00'])('%s is refused', async (timeZone) => {
  const firm = await world.newFirm();
  expect((await firm.attempt('updateTenant', { timeZone })).userErrors).toMatchObject([
    { code: 'INVALID_INPUT', field: ['input', 'timeZone'], message: expect.stringContaining('such as "Europe/') },
  ]);
});

test.each(['UTC', 'GMT', 'Europe/London', 'Asia/Kolkata', 'Etc/GMT+5', 'Japan'])('%s is kept', async (timeZone) => {
  const firm = await world.newFirm();
  expect((await firm.mutate('updateTenant', { timeZone })).tenant.timeZone).toBe(timeZone);
});

test('a key that set an abbreviation still replays', async () => {
  const firm = await world.newFirm();
  await world.sql(
    `INSERT INTO outcomes (tenant_id, key_space, key, operation, fingerprint, result, recorded_at)
     VALUES ($1, 'api', 'old', 'updateTenant', $2, $3, now())`,
    [firm.tenantId, fingerprint('updateTenant', { timeZone: 'BST' }), { tenant: firm.tenantId }],
  );
  expect(await firm.mutate('updateTenant', { timeZone: 'BST' }, { key: 'old' })).toMatchObject({ replayed: true });
});

test('every stored abbreviation keeps its meaning, under the name of a place', async () => {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const abbreviations = letters
    .flatMap((first) => letters.flatMap((second) => letters.map((third) => first + second + third)))
    .filter((name) => !['UTC', 'GMT'].includes(name) && clockTimes(name));
  const firms = new Map<string, string>();
  for (const timeZone of [...abbreviations, 'ist', 'GMT', 'Europe/London']) {
    firms.set(timeZone, (await world.newFirm({ timeZone })).tenantId);
  }

  await world.sql("DELETE FROM migrations WHERE name LIKE 'TimeZones%'");
  await migrate(world.databaseUrl);

  const stored = async (was: string): Promise<string> =>
    (await world.sql('SELECT time_zone FROM tenants WHERE id = $1', [firms.get(was)]))[0].time_zone;
  for (const was of abbreviations) {
    expect(await stored(was)).toMatch(/\/|^UTC$/);
    expect([was, clockTimes(await stored(was))]).toEqual([was, clockTimes(was)]);
  }
  for (const [was, is] of Object.entries({
    BST: 'Asia/Dhaka',
    ist: 'Asia/Kolkata',
    GMT: 'GMT',
    'Europe/London': 'Europe/London',
  })) {
    expect(await stored(was)).toBe(is);
  }
});

/** What the zone's clocks show at one instant of winter and one of summer. Undefined if Intl does not know it. */
function clockTimes(timeZone: string) {
  try {
    return ['2026-01-15', '2026-07-15'].map((day) => new Date(day).toLocaleString('en-GB', { timeZone }));
  } catch {
    return undefined;
  }
}
