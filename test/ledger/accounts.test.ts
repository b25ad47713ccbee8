import { useWorld } from '../support/world';

const world = useWorld();

test('an account is renamed once, keeps its code and balance, and reports show the new name', async () => {
  const firm = await world.newFirm();
  await firm.invoice();
  const rename = { code: 'revenue', name: 'Umsatzerlöse' };
  expect((await firm.mutate('updateAccount', rename)).account).toMatchObject({ ...rename, type: 'REVENUE' });
  await firm.mutate('updateAccount', rename);

  const { trialBalance, events } = await firm.query(`{
    trialBalance { rows { account { name } credit { amount } } }
    events(types: ["account.updated"]) { nodes { data } }
  }`);
  expect(trialBalance.rows).toContainEqual({ account: { name: 'Umsatzerlöse' }, credit: { amount: '100.00' } });
  expect(events.nodes).toMatchObject([{ data: rename }]);
  expect(await firm.refusal('updateAccount', { code: 'none', name: 'None' })).toBe('NOT_FOUND');
  expect(await firm.refusal('updateAccount', { code: 'cash', name: ' ' })).toBe('INVALID_INPUT');
});

test("an account takes the firm's own number, which another may share, and loses it to null alone", async () => {
  const firm = await world.newFirm();
  const numberAfter = async (name: string, input: object) => (await firm.mutate(name, input)).account.number;
  expect(await numberAfter('createAccount', { code: 'fees', name: 'Fees', type: 'REVENUE', number: '08400' })).toBe(
    '08400',
  );
  expect(await numberAfter('updateAccount', { code: 'revenue', number: '08400' })).toBe('08400');
  expect(await numberAfter('updateAccount', { code: 'revenue', name: 'Sales' })).toBe('08400');
  expect(await numberAfter('updateAccount', { code: 'revenue', number: null })).toBeNull();
  for (const change of [{ number: '' }, { number: '1\n2' }, { number: '=1' }]) {
    expect(await firm.refusal('updateAccount', { code: 'cash', ...change })).toBe('INVALID_INPUT');
  }
});

test.each(["code = 'other'", "type = 'EXPENSE'", "role = 'OTHER'", "id = 'acc_other'"])(
  "PostgreSQL refuses to set an account's %s",
  async (change) => {
    await expect(world.sql(`UPDATE accounts SET ${change} WHERE code = 'cash'`)).rejects.toThrow(/rewrite the books/);
  },
);
