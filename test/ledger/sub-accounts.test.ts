import type { Firm } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { useWorld } from '../support/world';

const world = useWorld();

const ANN = 'wallet:User_1';
const BOB = 'wallet:3F2504E0-4F89-11D3-9A0C-0305E82C3301';

const liability = (code: string, more: object = {}) => ({ code, name: code, type: 'LIABILITY', ...more });
const wallet = (code: string, more: object = {}) => liability(code, { parentCode: 'wallets', ...more });

function transfer(from: string, to: string, amount: string, effectiveOn?: string, currency = 'USD') {
  const entries = [
    { accountCode: from, direction: 'DEBIT', amount: { amount, currency } },
    { accountCode: to, direction: 'CREDIT', amount: { amount, currency } },
  ];
  return { description: 'Transfer', effectiveOn, entries };
}

async function platform() {
  const firm = await world.newFirm();
  for (const account of [liability('wallets'), wallet(ANN), wallet(BOB)]) await firm.mutate('createAccount', account);
  return firm;
}

async function read(firm: Firm, code: string, select: string) {
  return (await firm.query(`query ($code: String!) { account(code: $code) { ${select} } }`, { code })).account;
}

test("a parent's balance and entries are its sub-accounts' together, also within one batch", async () => {
  const firm = await platform();
  await firm.mutate('postTransaction', transfer('cash', ANN, '100'));
  const { batches } = await sendTogether(world, firm, 'postTransaction', [
    transfer(ANN, BOB, '30'),
    transfer('cash', BOB, '7', undefined, 'EUR'),
    transfer(BOB, 'cash', '5'),
  ]);
  expect(batches).toEqual([3]);

  expect(await firm.balances()).toEqual({ cash: '95.00', wallets: '95.00' });
  expect(await firm.balances({ currency: 'EUR' })).toEqual({ cash: '7.00', wallets: '7.00' });
  expect(await read(firm, BOB, 'balance { amount } parent { code } entries { totalCount }')).toEqual({
    balance: { amount: '25.00' },
    parent: { code: 'wallets' },
    entries: { totalCount: 2 },
  });
  const { entries } = await read(
    firm,
    'wallets',
    'entries { nodes { account { code } balanceAfterPosting { amount } } }',
  );
  expect(entries.nodes).toMatchObject([
    { account: { code: BOB }, balanceAfterPosting: { amount: '25.00' } },
    { account: { code: BOB }, balanceAfterPosting: { amount: '30.00' } },
    { account: { code: ANN }, balanceAfterPosting: { amount: '70.00' } },
    { account: { code: ANN }, balanceAfterPosting: { amount: '100.00' } },
  ]);
});
