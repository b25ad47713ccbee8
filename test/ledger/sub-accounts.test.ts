import { execFileSync } from 'node:child_process';
import { createAccount } from '../../src/features/ledger/create-account';
import { sumEntries } from '../../src/features/ledger/period-totals';
import { indexTexts } from '../../src/features/search/index-texts';
import { verifyBooks } from '../../src/platform/verify/verify';
import { newBank } from '../banking/bank';
import { camt } from '../banking/files';
import { csv, Files } from '../moving-in/files';
import { writeAll } from '../planner/support';
import type { Firm, Reply } from '../support/firm';
import { runOnce } from '../support/jobs';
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

const sum = ({ tenantId }: Firm) => runOnce(world.server.services, sumEntries, tenantId);
const problemsOf = async ({ tenantId }: Firm) => (await verifyBooks(world.server.services.database, tenantId)).problems;
const download = async (firm: Firm, name: string) => (await firm.fetch(`/exports/${name}`)).text();
const codesIn = async (firm: Firm, filter: string) =>
  (await firm.query(`{ accounts(${filter}) { nodes { code } } }`)).accounts.nodes.map(({ code }: Reply) => code);

/** Without a worker's totals, and then with them. */
async function beforeAndAfterSumming(firm: Firm, check: () => Promise<void>) {
  await check();
  await sum(firm);
  await check();
  expect(await problemsOf(firm)).toEqual([]);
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
    'entries { nodes { account { code } balanceAfterPosting { amount } parentBalanceAfterPosting { amount } } }',
  );
  expect(entries.nodes).toMatchObject([
    {
      account: { code: BOB },
      balanceAfterPosting: { amount: '25.00' },
      parentBalanceAfterPosting: { amount: '95.00' },
    },
    { account: { code: BOB }, balanceAfterPosting: { amount: '30.00' } },
    {
      account: { code: ANN },
      balanceAfterPosting: { amount: '70.00' },
      parentBalanceAfterPosting: { amount: '70.00' },
    },
    { account: { code: ANN }, balanceAfterPosting: { amount: '100.00' } },
  ]);
});

test('sub-accounts are made in bulk with metadata, inherit a limit, and are paged under their parent alone', async () => {
  const firm = await world.newFirm();
  const chart = await codesIn(firm, 'first: 250');
  const longest = `W${'_'.repeat(127)}`;
  const inputs = [liability('wallets', { noOverdraft: true }), wallet(ANN, { metadata: { user: 1 } }), wallet(longest)];
  const { createAccounts } = await firm.query(
    `mutation ($accounts: [NewAccount!]!) {
      createAccounts(accounts: $accounts) { account { noOverdraft metadata parent { code } } }
    }`,
    { accounts: inputs.map((input) => ({ idempotencyKey: input.code, input })) },
  );
  expect(createAccounts.map(({ account }: Reply) => account)).toEqual([
    { noOverdraft: true, metadata: null, parent: null },
    { noOverdraft: true, metadata: { user: 1 }, parent: { code: 'wallets' } },
    { noOverdraft: true, metadata: null, parent: { code: 'wallets' } },
  ]);
  expect(await codesIn(firm, 'first: 250')).toEqual([...chart, 'wallets']);

  const page = async (code: string, args: string) =>
    (await read(firm, code, `subAccounts(${args}) { totalCount nodes { code } pageInfo { endCursor } }`)).subAccounts;
  const first = await page('wallets', 'first: 1');
  expect(first).toMatchObject({ totalCount: 2, nodes: [{ code: longest }] });
  expect((await page('wallets', `after: "${first.pageInfo.endCursor}"`)).nodes).toEqual([{ code: ANN }]);
  expect(await codesIn(firm, 'parentCode: "wallets", type: LIABILITY')).toEqual([longest, ANN]);
  expect(await codesIn(firm, 'parentCode: "wallets", type: ASSET')).toEqual([]);
  expect(await page('cash', 'first: 1')).toMatchObject({ totalCount: 0, nodes: [] });

  const changes = [{ name: 'Ann' }, { metadata: { user: 1 } }, { metadata: { user: 2 } }, { metadata: null }];
  await sendTogether(
    world,
    firm,
    'updateAccount',
    changes.map((change) => ({ code: ANN, ...change })),
  );
  const { events } = await firm.query('{ events(types: ["account.updated"]) { nodes { data } } }');
  expect(events.nodes.map(({ data }: Reply) => data.metadata)).toEqual([{ user: 1 }, { user: 2 }, null]);
  expect(await read(firm, ANN, 'name metadata')).toEqual({ name: 'Ann', metadata: null });
});

test('the limit of the chart does not count sub-accounts, and exports page through them', async () => {
  const firm = await platform();
  const chart = await codesIn(firm, 'first: 250');
  await world.sql(
    `INSERT INTO accounts (tenant_id, id, code, name, type)
     SELECT $1, 'acc_0' || n, 'filler-' || n, 'Filler', 'ASSET' FROM generate_series($2::integer + 2, 5000) AS n RETURNING 1`,
    [firm.tenantId, chart.length],
  );
  const { codes } = await sendTogether(world, firm, 'createAccount', [
    wallet('one'),
    liability('last'),
    liability('too-many'),
    wallet('two'),
  ]);
  expect(codes).toEqual(['OK', 'OK', 'INVALID_INPUT', 'OK']);
  const rows = (await download(firm, 'accounts.csv')).trim().split('\n');
  expect(new Set(rows).size).toBe(1 + 5_000 + 4);
  expect(rows.length).toBe(1 + 5_000 + 4);
});

test('a parent has the same type, and no parent, entries or use of its own', async () => {
  const firm = await platform();
  for (const code of ['summed', 'recent', 'shelved']) await firm.mutate('createAccount', liability(code));
  await firm.mutate('createAccount', { code: 'bank', name: 'Bank', type: 'ASSET' });
  await firm.mutate('createBankAccount', { name: 'Bank', currency: 'USD', accountCode: 'bank' });
  await firm.mutate('archiveAccount', { code: 'shelved' });
  await firm.mutate('postTransaction', transfer('summed', 'summed', '1', undefined, 'EUR'));
  await sum(firm);
  await firm.mutate('postTransaction', transfer('cash', 'recent', '1', undefined, 'GBP'));

  const under = (parentCode: string, more = {}) => liability('new', { parentCode, ...more });
  const cases: [object, string][] = [
    [liability('strict', { noOverdraft: true }), ''],
    [under('strict', { noOverdraft: false }), 'binds all of its sub-accounts'],
    [liability('child', { parentCode: 'strict' }), ''],
    [under('child'), 'it is a sub-account of strict'],
    [under('wallets', { type: 'ASSET' }), 'that of wallets is LIABILITY'],
    [under('summed'), 'it has entries of its own'],
    [under('recent'), 'it has entries of its own'],
    [under('cash', { type: 'ASSET' }), 'it is a standard account'],
    [under('bank', { type: 'ASSET' }), 'it stands for the bank account'],
    [under('shelved'), 'shelved is archived'],
    [under('new'), 'There is no such account'],
    [liability('child', { parentCode: 'wallets' }), 'There is already an account'],
  ];
  const { payloads, batches } = await sendTogether(
    world,
    firm,
    'createAccount',
    cases.map(([input]) => input),
  );
  expect(batches).toEqual([cases.length]);
  expect(payloads.map(({ userErrors }) => userErrors[0]?.message ?? '')).toEqual(
    cases.map(([, words]) => words && expect.stringContaining(words)),
  );
  for (const code of ['__proto__', 'a b', 'x'.repeat(129)]) {
    expect(await firm.refusal('createAccount', wallet(code))).toBe('INVALID_INPUT');
  }

  const change = (set: string, code: string) =>
    world.sql(`UPDATE accounts SET ${set} WHERE tenant_id = $1 AND code = $2`, [firm.tenantId, code]);
  for (const code of ['summed', 'recent']) {
    await expect(change('sub_account_count = 1', code)).rejects.toThrow('a parent has no entries of its own');
  }
  await expect(change('sub_account_count = 0', 'wallets')).rejects.toThrow('a parent keeps its sub-accounts');
  await expect(change('sub_account_count = 1', ANN)).rejects.toThrow('two_levels');
  await expect(change('parent_code = NULL', ANN)).rejects.toThrow('rewrite the books');
  for (const [parent, type] of [
    ['wallets', 'ASSET'],
    ['recent', 'LIABILITY'],
    ['strict', 'LIABILITY'],
  ]) {
    const insert = `INSERT INTO accounts (tenant_id, id, code, name, type, parent_code) VALUES ($1, 'acc_x', 'x', 'X', $2, $3)`;
    await expect(world.sql(insert, [firm.tenantId, type, parent])).rejects.toThrow('a sub-account must fit');
  }
  expect(await problemsOf(firm)).toEqual([]);
});

test('of a first posting and a first sub-account that race on two servers, one wins', async () => {
  const firm = await world.newFirm();
  const other = firm.on(await world.startServer());
  const codes = ['a', 'b', 'c', 'd', 'e', 'f'];
  await writeAll(
    world,
    firm,
    createAccount,
    codes.map((code) => liability(code)),
  );
  for (const code of codes) {
    const refusals = await Promise.all([
      firm.refusal('postTransaction', transfer('cash', code, '1')),
      other.refusal('createAccount', liability(`${code}:1`, { parentCode: code })),
    ]);
    expect([
      [undefined, 'INVALID_INPUT'],
      ['PARENT_ACCOUNT', undefined],
    ]).toContainEqual(refusals);
  }
  expect(await problemsOf(firm)).toEqual([]);
});

test('only an empty account is archived, and it takes nothing until it is restored', async () => {
  const firm = await platform();
  await firm.mutate('postTransaction', transfer('cash', ANN, '5', undefined, 'EUR'));
  expect((await firm.attempt('archiveAccount', { code: ANN })).userErrors).toMatchObject([
    { code: 'ACCOUNT_IN_USE', message: expect.stringContaining('5.00') },
  ]);
  expect(await firm.refusal('archiveAccount', { code: 'revenue' })).toBe('ACCOUNT_IN_USE');
  const { transaction } = await firm.mutate('postTransaction', transfer(ANN, 'cash', '5', undefined, 'EUR'));

  const inputs = [ANN, ANN, 'wallets', BOB, 'wallets'].map((code) => ({ code }));
  const { codes } = await sendTogether(world, firm, 'archiveAccount', inputs);
  expect(codes).toEqual(['OK', 'OK', 'ACCOUNT_IN_USE', 'OK', 'OK']);
  expect(await codesIn(firm, 'archived: true')).toEqual(['wallets']);
  expect(await firm.refusal('postTransaction', transfer('cash', ANN, '1'))).toBe('ACCOUNT_ARCHIVED');
  expect(await firm.refusal('reverseTransaction', { transactionId: transaction.id })).toBe('ACCOUNT_ARCHIVED');
  expect(await firm.refusal('restoreAccount', { code: ANN })).toBe('ACCOUNT_ARCHIVED');

  for (const code of ['wallets', ANN, ANN]) await firm.mutate('restoreAccount', { code });
  await firm.mutate('postTransaction', transfer('cash', ANN, '1'));
  expect(await codesIn(firm, 'parentCode: "wallets", archived: false')).toEqual([ANN]);
  const { events } = await firm.query(
    '{ events(types: ["account.archived", "account.restored"]) { nodes { type data } } }',
  );
  expect(events.nodes.map(({ type, data }: Reply) => `${type} ${data.code}`)).toEqual([
    ...[ANN, BOB, 'wallets'].map((code) => `account.archived ${code}`),
    ...['wallets', ANN].map((code) => `account.restored ${code}`),
  ]);
});

test('search finds accounts of both levels, before and after they are indexed or renamed', async () => {
  const firm = await platform();
  const check = async () => {
    expect(await codesIn(firm, 'search: "WALLET"')).toEqual([BOB, ANN, 'wallets']);
    expect(await codesIn(firm, 'search: "wallet", parentCode: "wallets"')).toEqual([BOB, ANN]);
    expect(await codesIn(firm, 'search: "user_1"')).toEqual([ANN]);
    expect(await codesIn(firm, 'search: "let", type: ASSET')).toEqual([]);
  };
  await check();
  await runOnce(world.server.services, indexTexts, firm.tenantId);
  await firm.mutate('updateAccount', { code: BOB, name: 'Müller' });
  await check();
  expect(await codesIn(firm, 'search: "mueller"')).toEqual([BOB]);
  expect(await problemsOf(firm)).toEqual([]);
});

test('dated balances and statements hold for a parent, a quiet sub-account and a busy one', async () => {
  const firm = await platform();
  const many = (day: string) => {
    const once = transfer('cash', BOB, '1', day);
    return { ...once, entries: Array(400).fill(once.entries).flat() };
  };
  for (const input of [many('2024-01-10'), many('2024-03-10'), transfer('cash', ANN, '7', '2024-02-01')]) {
    await firm.mutate('postTransaction', input);
  }
  await sum(firm);
  const days = () =>
    world.sql('SELECT account_code, amount FROM sub_account_days WHERE tenant_id = $1 ORDER BY effective_on', [
      firm.tenantId,
    ]);
  expect(await days()).toEqual(Array(2).fill({ account_code: BOB, amount: '-40000' }));
  await firm.mutate('postTransaction', transfer(BOB, ANN, '50', '2024-01-10'));
  await firm.mutate('postTransaction', transfer(BOB, 'cash', '2', '2024-02-02'));

  const balances = async (code: string) => {
    const asOf = ['2024-01-09', '2024-01-10', '2024-02-29', '2024-03-10'];
    const found = await read(firm, code, asOf.map((day, n) => `on${n}: balance(asOf: "${day}") { amount }`).join(' '));
    return Object.values(found).map((balance: Reply) => balance.amount);
  };
  await beforeAndAfterSumming(firm, async () => {
    expect(await balances(ANN)).toEqual(['0.00', '50.00', '57.00', '57.00']);
    expect(await balances(BOB)).toEqual(['0.00', '350.00', '348.00', '748.00']);
    expect(await balances('wallets')).toEqual(['0.00', '400.00', '405.00', '805.00']);
    const february = 'statement(from: "2024-02-01", through: "2024-02-29") { lines { balance { amount } } }';
    const lines = async (code: string) =>
      (await read(firm, code, february)).statement.lines.map(({ balance }: Reply) => balance.amount);
    expect([await lines('wallets'), await lines(BOB)]).toEqual([['407.00', '405.00'], ['348.00']]);
  });

  await world.tamper('DELETE FROM sub_account_days WHERE tenant_id = $1 AND amount = 200', [firm.tenantId]);
  expect(await problemsOf(firm)).toMatchObject([{ check: 'period totals', record: `${BOB} in USD (on 2024-02-02)` }]);
});

test('sales on sub-accounts are one row in every report, and a closing entry empties each', async () => {
  const firm = await world.newFirm();
  for (const [code, type, parentCode] of [
    ['sales', 'REVENUE'],
    ['Sales_A', 'REVENUE', 'sales'],
    ['Sales_B', 'REVENUE', 'sales'],
    ['banks', 'ASSET'],
    ['Bank_1', 'ASSET', 'banks'],
  ]) {
    await firm.mutate('createAccount', { code, name: code, type, parentCode });
  }
  const rates = [
    ['2024-01-01', '0.5'],
    ['2024-02-01', '0.25'],
  ];
  for (const [on, rate] of rates) await firm.mutate('setExchangeRates', { rates: [{ currency: 'EUR', on, rate }] });
  const sell = (accountCode: string, unitPrice: string, currency: string) =>
    firm.invoice({ currency, issuedOn: '2024-01-01', lines: [{ description: 'Work', unitPrice, accountCode }] });
  const [paid, credited] = [await sell('Sales_A', '100', 'USD'), await sell('Sales_B', '30', 'EUR')];
  await sell('Sales_B', '10', 'EUR');
  await firm.mutate('issueCreditNote', { invoiceId: credited.id, issuedOn: '2024-02-01', reason: 'Returned' });
  await expect(sell('sales', '1', 'USD')).rejects.toThrow('PARENT_ACCOUNT');
  expect(await firm.refusal('settleInvoice', { invoiceId: paid.id, accountCode: 'banks' })).toBe('PARENT_ACCOUNT');
  await firm.mutate('settleInvoice', { invoiceId: paid.id, accountCode: 'Bank_1', receivedOn: '2024-01-05' });

  const closing = { select: 'transaction { entries { account { code } amount { amount } } }' };
  const { transaction } = await firm.mutate('postClosingEntry', { through: '2024-02-01' }, closing);
  expect(transaction.entries.map(({ account, amount }: Reply) => `${account.code} ${amount.amount}`)).toEqual([
    'Sales_A 100.00',
    'Sales_B 10.00',
    'retained-earnings 100.00',
    'retained-earnings 10.00',
  ]);

  await beforeAndAfterSumming(firm, async () => {
    const rows = 'rows { account { code } amount { amount } }';
    const reports = await firm.query(`{
      own: incomeStatement(from: "2024-01-01", through: "2024-02-01") { revenue { ${rows} } }
      all: incomeStatement(from: "2024-01-01", through: "2024-02-01", consolidated: true) { revenue { ${rows} } }
      balanceSheet(asOf: "2024-02-01") { assets { ${rows} } }
    }`);
    const used = (section: Reply) =>
      section.rows.flatMap(({ account, amount }: Reply) =>
        amount.amount === '0.00' ? [] : `${account.code} ${amount.amount}`,
      );
    // The credit note takes its invoice's rate, so 10 EUR are left at 0.5 EUR for a dollar.
    expect([used(reports.own.revenue), used(reports.all.revenue), used(reports.balanceSheet.assets)]).toEqual([
      ['sales 100.00'],
      ['sales 120.00'],
      ['banks 100.00'],
    ]);
    const ledger = await download(firm, 'general-ledger.csv?from=2024-01-01&through=2024-02-01');
    expect(ledger).toMatch(/^,banks,banks,entry,2024-01-05,.*,USD,100\.00,,100\.00,.*,Bank_1$/m);
    expect(ledger.match(/^,sales,sales,entry,/gm)).toHaveLength(6);
  });
});

test('a closing entry refuses more sub-accounts than it could empty', async () => {
  const firm = await world.newFirm();
  await firm.mutate('createAccount', { code: 'sales', name: 'Sales', type: 'REVENUE' });
  await world.sql("UPDATE accounts SET sub_account_count = 10001 WHERE tenant_id = $1 AND code = 'sales'", [
    firm.tenantId,
  ]);
  const { userErrors } = await firm.attempt('postClosingEntry', { through: '2024-12-31' });
  expect(userErrors).toMatchObject([{ message: expect.stringContaining('at most 10000 sub-accounts') }]);
});

test('a sub-account is reconciled as a bank account, and one that a bank rule names stays open', async () => {
  const firm = await platform();
  await firm.mutate('createAccount', { code: 'banks', name: 'Banks', type: 'ASSET' });
  await firm.mutate('createAccount', { code: 'Bank_1', name: 'Bank', type: 'ASSET', parentCode: 'banks' });
  await expect(newBank(firm, { accountCode: 'banks' })).rejects.toThrow('PARENT_ACCOUNT');
  const bank = await newBank(firm, { accountCode: 'Bank_1' });
  await firm.mutate('postTransaction', transfer('Bank_1', ANN, '10', '2025-02-20'));
  await bank.import(
    camt([{ on: '2025-03-05', cents: 300, text: 'top-up' }], {
      opening: 1_000,
      from: '2025-03-01',
      through: '2025-03-15',
    }),
  );
  const [{ id: lineId }] = await bank.lines();
  const match = (accountCode: string) =>
    firm.refusal('matchBankLine', { lineId, splits: [{ accountCode }] }, { select: 'replayed' });
  expect([await match('wallets'), await match(ANN)]).toEqual(['PARENT_ACCOUNT', undefined]);
  const { bankReconciliation } = await firm.query(
    `{ bankReconciliation(bankAccountId: "${bank.id}", on: "2025-03-15") { ledgerBalance { amount } difference { amount } } }`,
  );
  expect(bankReconciliation).toEqual({ ledgerBalance: { amount: '13.00' }, difference: { amount: '0.00' } });

  const rule = (accountCode: string) => ({ name: 'Top-up', text: 'top-up', direction: 'IN', accountCode });
  expect(await firm.refusal('createBankRule', rule('wallets'))).toBe('PARENT_ACCOUNT');
  await firm.mutate('createBankRule', rule(BOB));
  expect(await firm.refusal('archiveAccount', { code: BOB })).toBe('ACCOUNT_IN_USE');
});

test('opening balances go to sub-accounts by their exact codes, once, and never to their parent', async () => {
  const firm = await platform();
  await firm.mutate('createAccount', wallet(ANN.toLowerCase()));
  const files = new Files(firm, 'OPENING_BALANCES');
  const file = (code: string) => csv('Account,Debit,Credit', 'cash,5.00,', `${code},,5.00`);
  expect(await files.refusals(file('wallets'))).toEqual([expect.stringContaining('wallets has sub-accounts')]);
  expect(await files.import(file(ANN))).toMatchObject({ added: 2 });
  expect(await files.import(file(ANN))).toMatchObject({ added: 0 });
  expect(await read(firm, ANN, 'balance { amount }')).toEqual({ balance: { amount: '5.00' } });
});

test("a sub-account's code that looks like another account's number or name takes no opening balance by chance", async () => {
  const firm = await platform();
  for (const code of ['1200', '1300', 'loan']) await firm.mutate('createAccount', wallet(code, { name: 'Buyer' }));
  await firm.mutate('createAccount', liability('card', { name: 'Credit card', number: '1200' }));
  const files = new Files(firm, 'OPENING_BALANCES');
  const file = (account: string) => csv('Account,Type,Debit,Credit', 'cash,asset,5.00,', `${account},liability,,5.00`);
  const chosenFor = async (account: string) => (await files.preview(file(account))).rows[1].details;

  expect(await chosenFor('1200 Credit card')).toBe('card · Credit card');
  for (const account of ['1200', '1200 Buyer']) expect(await chosenFor(account)).toBe('1200 · Buyer');
  // It has the row's balance already, which must not make the row count as known.
  await firm.mutate('postTransaction', transfer('cash', 'loan', '5', '2025-01-01'));
  for (const account of ['1300 Mortgage', 'Loan']) {
    expect(await files.refusals(file(account))).toEqual([expect.stringContaining('a sub-account of wallets has')]);
  }
});

test('exports name sub-accounts and their parent, and hledger agrees on its total', async () => {
  const firm = await platform();
  await firm.mutate('updateAccount', { code: ANN, name: 'Ann', metadata: { user: 1 } });
  await firm.mutate('postTransaction', transfer('cash', ANN, '100'));
  await firm.mutate('postTransaction', transfer('cash', BOB, '20'));
  expect(await download(firm, 'accounts.csv')).toContain(`,${ANN},Ann,LIABILITY,,false,,wallets,false,,"{""user"":1}"`);
  expect(await download(firm, 'journal.csv')).toMatch(/,wallet:User_1,Ann,USD,-100\.00,.*,wallets\b/);

  const totals = async () => {
    const input = await download(firm, 'journal.hledger');
    const query = ['balance', 'liabilities', '--depth=2', '-N', '-O', 'csv'];
    return String(execFileSync('hledger', ['-f', '-', '--strict', ...query], { input }))
      .trim()
      .split('\n')
      .slice(1);
  };
  expect(await totals()).toEqual(['"liabilities:wallets","-120.00 USD"']);
  await firm.mutate('createAccount', liability('wallets:fees'));
  await firm.mutate('postTransaction', transfer('cash', 'wallets:fees', '3'));
  expect((await totals()).sort()).toEqual([
    '"liabilities:wallets (sub-accounts)","-120.00 USD"',
    '"liabilities:wallets","-3.00 USD"',
  ]);
});

// prettier-ignore
test.each([
  ['parent_running_total is', 'ledger_entries SET parent_running_total = 1', 'line = 2'],
  ['parent_running_total is', 'ledger_entries SET parent_running_total = 1', 'line = 1'],
  ['the parent in its entries is', 'ledger_entries SET parent_code = NULL, parent_running_total = NULL', 'line = 2'],
  ['sub_account_count is 3', 'accounts SET sub_account_count = 3', "code = 'wallets'"],
  ['another type', "accounts SET type = 'ASSET'", `code = '${BOB}'`],
  ['allows no overdraft', 'accounts SET no_overdraft = true', "code = 'wallets'"],
  ['one of its sub-accounts is not', 'accounts SET archived_at = now()', "code = 'wallets'"],
  ['has a balance in USD', 'accounts SET archived_at = now()', `code = '${ANN}'`],
  ['entries of its own', 'accounts SET sub_account_count = 1', "code = 'cash'"],
])('verify says "%s" after UPDATE %s WHERE %s', async (words, change, where) => {
  const firm = await platform();
  await firm.mutate('postTransaction', transfer('cash', ANN, '100'));
  await world.tamper(`UPDATE ${change} WHERE tenant_id = $1 AND ${where}`, [firm.tenantId]);
  expect(await problemsOf(firm)).toContainEqual(expect.objectContaining({ message: expect.stringContaining(words) }));
});
