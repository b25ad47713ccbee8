import { strToU8, zipSync } from 'fflate';
import { verifyBooks } from '../../src/platform/verify/verify';
import { eventually } from '../support/eventually';
import { holdHeadLock } from '../support/locks';
import { endSabotage, sabotage } from '../support/sabotage';
import { useWorld } from '../support/world';
import { upload } from '../uploads/images';
import { type Bank, newBank } from './bank';
import { camt, csv, IBAN, type Line, mt940, ofx, OTHER_IBAN } from './files';

const world = useWorld();

const parking: Line = { on: '2026-03-02', cents: -350, text: 'Parking' };
const sale: Line = { on: '2026-03-02', cents: 10_000, text: 'Order 17', name: 'Ada' };
const rent: Line = { on: '2026-03-05', cents: -80_000, text: 'Rent' };

async function aBank(input?: object) {
  return newBank(await world.newFirm(), input);
}

async function counts(bank: Bank, file: string | Uint8Array, input?: object) {
  const { added, known, possibleDuplicates } = await bank.import(file, input);
  return [added, known, possibleDuplicates];
}

function zip(...files: string[]) {
  return zipSync(Object.fromEntries(files.map((file, index) => [`${index}.txt`, strToU8(file)])));
}

function manyLines(count: number): Line[] {
  return Array.from({ length: count }, (_, index) => ({ ...parking, text: `Fee ${index}` }));
}

describe("a line's identity", () => {
  test.each([camt, mt940, ofx, csv])(
    'equal fees are two lines, and an overlapping export adds neither: %p',
    async (file) => {
      const bank = await aBank();
      expect(await counts(bank, file([parking, sale, parking]))).toEqual([3, 0, 0]);
      expect(await counts(bank, file([parking, parking, sale, parking, rent]))).toEqual([2, 3, 0]);
      expect(await counts(bank, file([parking]))).toEqual([0, 1, 0]);
      const amounts = (await bank.lines()).map((line) => line.amount.amount);
      expect(amounts).toEqual(['-3.50', '100.00', '-3.50', '-3.50', '-800.00']);
    },
  );

  test('different references are different lines, and each bank account has its own', async () => {
    const bank = await aBank();
    await bank.import(camt([{ ...parking, reference: 'A' }]));
    expect(await counts(bank, camt([{ ...parking, reference: 'B' }]))).toEqual([1, 0, 0]);
    const other = await newBank(bank.firm, { accountCode: 'stripe-clearing', number: OTHER_IBAN });
    expect(await counts(other, camt([{ ...parking, reference: 'A' }], { account: OTHER_IBAN }))).toEqual([1, 0, 0]);
  });

  test('a reused FITID loses no line', async () => {
    const bank = await aBank();
    const lines = [parking, parking, sale, rent].map((line) => ({ ...line, reference: '1' }));
    expect(await counts(bank, ofx(lines))).toEqual([4, 0, 0]);
    const coffee = { ...parking, text: 'Coffee', reference: '1' };
    expect(await counts(bank, ofx([coffee, ...lines]))).toEqual([1, 4, 0]);
    // Alone, it could as well be a stored line whose text the bank has changed.
    expect(await counts(bank, ofx([{ ...coffee, text: 'Car park' }]))).toEqual([1, 0, 1]);
  });

  test('one entry in camt.052, .053 and .054 is one line, in three files or in one ZIP', async () => {
    const files = (['052', '053', '054'] as const).map((kind) =>
      camt([{ ...sale, text: `Worded for ${kind}`, reference: 'R1' }, parking, parking], { kind }),
    );
    const bank = await aBank();
    expect(await counts(bank, files[0]!)).toEqual([3, 0, 0]);
    for (const file of files.slice(1)) expect(await counts(bank, file)).toEqual([0, 3, 0]);
    expect(await counts(await aBank(), zip(...files))).toEqual([3, 0, 0]);
  });

  test('a day that the bank splits over two statements keeps both fees, and a repeated statement adds none', async () => {
    const [first, second] = [mt940([parking], { opening: 1_000 }), mt940([parking], { opening: 650 })];
    expect(await counts(await aBank(), first + second)).toEqual([2, 0, 0]);
    expect(await counts(await aBank(), first + first)).toEqual([1, 0, 0]);
    const even = mt940([parking, { ...parking, cents: 350 }]);
    expect(await counts(await aBank(), even + even)).toEqual([2, 0, 0]);
  });

  test('a copy of one of the statements of a split day does not part the others', async () => {
    const first = mt940([parking], { opening: 100_000 });
    const second = mt940([{ ...rent, on: parking.on }], { opening: 99_650 });
    const third = mt940([parking], { opening: 99_650 + rent.cents });
    expect(await counts(await aBank(), zip(first, second, second, third))).toEqual([3, 0, 0]);
  });

  test('a statement of two pages that was downloaded again adds nothing, even if it ends as it began', async () => {
    const pages =
      mt940([sale], { opening: 0 }).replace(':62F:', ':62M:') +
      mt940([{ ...sale, cents: -10_000, text: 'Sweep' }], { opening: 10_000 }).replace(':60F:', ':60M:');
    const files = zipSync({ 'a (1).sta': strToU8(`${pages}\n`), 'a.sta': strToU8(pages) });
    expect(await counts(await aBank(), files)).toEqual([2, 0, 0]);
  });

  test('the pages of a notification are joined, but not a page with its own copy', async () => {
    const page = (number: number, lines: Line[], isLast = false) =>
      camt(lines, { kind: '054' }).replace(
        '<Acct>',
        `<NtfctnPgntn><PgNb>${number}</PgNb><LastPgInd>${isLast}</LastPgInd></NtfctnPgntn><Acct>`,
      );
    const [first, second] = [page(1, [sale, parking]), page(2, [parking], true)];
    expect(await counts(await aBank(), zip(first, second))).toEqual([3, 0, 0]);
    expect(await counts(await aBank(), zip(first, `${first}\n`, second))).toEqual([3, 0, 0]);
    const [middle, last] = [page(2, [rent]), page(3, [parking], true)];
    for (const name of ['Copy of p2.xml', 'p2_again.xml']) {
      const files = { 'p1.xml': first, 'p2.xml': middle, [name]: `${middle}\n`, 'p3.xml': last };
      const withCopy = zipSync(Object.fromEntries(Object.entries(files).map(([name, file]) => [name, strToU8(file)])));
      expect(await counts(await aBank(), withCopy)).toEqual([4, 0, 0]);
    }
  });

  test('the same days from another format wait as possible duplicates, until someone decides', async () => {
    const bank = await aBank();
    const second = { ...sale, text: 'Order 18' };
    await bank.import(camt([second, parking]));
    const reworded = [sale, second, parking].map((line) => ({ ...line, text: `SEPA ${line.text}` }));
    expect(await counts(bank, mt940(reworded))).toEqual([3, 0, 2]);
    const [order18, fee, order17, copy, feeCopy] = await bank.lines();
    expect([order17, copy, feeCopy].map((line) => line.duplicateOf?.id)).toEqual([undefined, order18.id, fee.id]);
    expect(await bank.firm.query('{ bankLines(possibleDuplicate: true) { totalCount } }')).toEqual({
      bankLines: { totalCount: 2 },
    });

    const resolve = (line: { id: string }, isDuplicate: boolean) =>
      bank.firm.refusal('resolveBankLineDuplicate', { lineId: line.id, isDuplicate });
    expect([await resolve(copy, true), await resolve(feeCopy, false)]).toEqual([undefined, undefined]);
    expect(await resolve(order17, true)).toBe('INVALID_INPUT');
    expect((await bank.lines()).slice(3)).toMatchObject([
      { status: 'IGNORED', duplicateOf: { id: order18.id } },
      { status: 'UNMATCHED', duplicateOf: null },
    ]);
    expect(await counts(bank, mt940(reworded))).toEqual([0, 3, 0]);
  });

  test('a CSV file is read as the last one was, and one with other columns counts as another format', async () => {
    const bank = await aBank();
    const file = (day: string) => `Date,Description,Amount\n${day},Parking,-3.50`;
    expect((await bank.attempt(file('03/04/2026'))).userErrors).toMatchObject([
      { field: ['input', 'layout', 'dateOrder'] },
    ]);
    await bank.import(file('03/04/2026'), { layout: { dateOrder: 'DAY_FIRST' } });
    await bank.import(file('05/04/2026'));
    expect((await bank.lines()).map((line) => line.bookedOn)).toEqual(['2026-04-03', '2026-04-05']);
    expect(await counts(bank, csv([{ ...parking, on: '2026-04-03', name: 'City' }]))).toEqual([1, 0, 1]);
  });
});

describe('refusals', () => {
  test.each([
    [
      { account: OTHER_IBAN },
      'INVALID_INPUT',
      `for the account ${OTHER_IBAN} in USD, but "Main account" has the number`,
    ],
    [{ currency: 'EUR' }, 'CURRENCY_MISMATCH', 'in EUR, but "Main account" is in USD'],
    [{ opening: 0, closing: 9_999 }, 'AMOUNT_MISMATCH', 'give 100.00 USD, but its closing balance is 99.99 USD'],
  ])('a ZIP in which one statement has %j stores nothing', async (options, code, cause) => {
    const bank = await aBank();
    const bad = camt([sale], options);
    expect((await bank.attempt(bad)).userErrors).toMatchObject([{ code, message: expect.stringContaining(cause) }]);
    expect((await bank.attempt(zip(camt([rent]), bad))).userErrors).toHaveLength(1);
    expect(await bank.lines()).toEqual([]);
  });

  test("other accounts' statements can be left out", async () => {
    const file = mt940([rent]) + mt940([sale], { account: OTHER_IBAN });
    expect(await counts(await aBank(), file, { skipOtherAccounts: true })).toEqual([1, 0, 0]);
    const { userErrors } = await (await aBank({ number: null })).attempt(file);
    expect(userErrors).toMatchObject([{ message: expect.stringContaining('Give "Main account" its number') }]);
  });

  test.each([
    [IBAN, '37040044/532013000', true],
    [IBAN, '37040044/0532013000USD', true],
    [IBAN, 'COBADEFFXXX/DE89370400440532013000', true],
    ['de89 3704 0044 0532 0130 00', '0532013000', true],
    ['4000 1234 5678 9010', 'XXXXXXXXXXXX9010', true],
    ['FR1420041010050500013M02606', '0500013M026', true],
    ['61 1090 1014 0000 0712 1981 2874', 'PL61109010140000071219812874', true],
    [IBAN, '37040044/532013001', false],
    ['12345678', '12345679', false],
  ])('the account %s takes a statement for %s: %s', async (number, account, isTaken) => {
    const { userErrors } = await (await aBank({ number })).attempt(mt940([rent], { account }));
    expect(userErrors).toHaveLength(isTaken ? 0 : 1);
  });

  test('an archived account takes no statement until it is restored', async () => {
    const bank = await aBank();
    await bank.firm.mutate('archiveBankAccount', { bankAccountId: bank.id });
    expect((await bank.attempt(camt([sale]))).userErrors[0].message).toContain('is archived');
    await bank.firm.mutate('restoreBankAccount', { bankAccountId: bank.id });
    expect(await counts(bank, camt([sale]))).toEqual([1, 0, 0]);
  });

  test('a bank account needs an asset account and a number of its own', async () => {
    const { firm, id } = await aBank();
    const refusal = (input: object) => firm.refusal('createBankAccount', { name: 'B', currency: 'USD', ...input });
    expect(await refusal({ accountCode: 'cash' })).toBe('DUPLICATE');
    expect(await refusal({ accountCode: 'revenue' })).toBe('INVALID_INPUT');
    expect(await refusal({ accountCode: 'accounts-receivable' })).toBe('CONTROL_ACCOUNT');
    expect(await refusal({ accountCode: 'stripe-clearing', number: IBAN.toLowerCase() })).toBe('DUPLICATE');
    expect(await refusal({ accountCode: 'cash', currency: 'EUR', number: IBAN })).toBeUndefined();
    const { bankAccount } = await firm.mutate('updateBankAccount', { bankAccountId: id, number: null });
    expect(bankAccount).toMatchObject({ name: 'Main account', number: null });
  });
});

describe('gaps', () => {
  const STATE = 'importedThrough bankBalance { amount } gaps { from through missing { amount } }';

  test.each([camt, mt940, ofx])('a missing statement is reported until it is imported: %p', async (file) => {
    const bank = await aBank();
    await bank.import(file([{ ...parking, on: '2026-03-09' }], { opening: 30_000 }));
    await bank.import(file([sale], { opening: 100_000 }));
    expect(await bank.read(STATE)).toEqual({
      importedThrough: '2026-03-09',
      bankBalance: { amount: '296.50' },
      gaps: [{ from: '2026-03-03', through: '2026-03-08', missing: { amount: '-800.00' } }],
    });
    await bank.import(csv([rent]));
    expect(await bank.read(STATE)).toMatchObject({ bankBalance: { amount: '296.50' }, gaps: [] });
  });

  test('a balance from the middle of a day makes no gap', async () => {
    const bank = await aBank();
    await bank.import(camt([sale], { kind: '052', opening: 0 }));
    await bank.import(camt([sale, parking], { opening: 0 }));
    await bank.import(mt940([rent], { opening: 9_650 }));
    await bank.import(mt940([{ ...rent, cents: 100_000 }], { opening: -70_350 }));
    expect(await bank.read(STATE)).toMatchObject({ bankBalance: { amount: '296.50' }, gaps: [] });
  });
});

describe('one commit', () => {
  test('a failure after most lines are stored leaves none, and the retry stores all', async () => {
    const bank = await aBank();
    const file = mt940(manyLines(2_100));
    await sabotage(world, 'bank_imports');
    await expect(bank.attempt(file, {}, 'key').finally(() => endSabotage(world))).rejects.toThrow('INTERNAL');
    expect(await world.sql('SELECT FROM bank_lines WHERE bank_account_id = $1', [bank.id])).toEqual([]);
    expect(await bank.import(file, {}, 'key')).toMatchObject({ replayed: false, added: 2_100 });
    expect(await bank.read('importProgress { total } unmatchedLines')).toEqual({
      importProgress: null,
      unmatchedLines: 2_100,
    });
  });

  test("lines are stored before the tenant's lock, with progress, and appear together", async () => {
    const bank = await aBank();
    const lock = await holdHeadLock(world, bank.firm.tenantId);
    const importing = bank.import(mt940(manyLines(2_100)));
    await eventually(async () =>
      expect(await bank.read('importProgress { stored total } unmatchedLines')).toEqual({
        importProgress: { stored: 2_000, total: 2_100 },
        unmatchedLines: 0,
      }),
    ).finally(lock.release);
    expect(await importing).toMatchObject({ added: 2_100 });
  });

  test("the tenant's other writes do not wait for an import", async () => {
    const bank = await aBank();
    const client = await world.connect();
    await client.query('BEGIN; LOCK bank_statements');
    const importing = bank.import(mt940([sale]));
    await eventually(async () =>
      expect(
        await world.sql("SELECT FROM pg_locks WHERE relation = 'bank_statements'::regclass AND NOT granted"),
      ).toHaveLength(1),
    );
    await bank.firm.customer().finally(() => client.query('ROLLBACK'));
    expect(await importing).toMatchObject({ added: 1 });
  });

  test("replays do not wait for other tenants' imports", async () => {
    const [bank, ...others] = await Promise.all([aBank(), aBank(), aBank()]);
    const input = { bankAccountId: bank.id, uploadId: (await upload(bank.firm, camt([sale]))).id };
    const send = () => bank.firm.mutate('importBankStatement', input, { key: 'key', select: 'added' });
    const firstAnswers = await Promise.all([send(), send(), send()]);
    expect(firstAnswers.map(({ replayed }) => replayed).sort()).toEqual([false, true, true]);

    const client = await world.connect();
    await client.query('BEGIN; LOCK bank_statements');
    const importing = Promise.all(others.map((other) => other.import(mt940([sale]))));
    const waiting = () =>
      world.sql("SELECT FROM pg_locks WHERE relation = 'bank_statements'::regclass AND NOT granted");
    await eventually(async () => expect(await waiting()).toHaveLength(2));
    expect(await Promise.all([send(), send()])).toMatchObject(Array(2).fill({ replayed: true, added: 1 }));
    await client.query('ROLLBACK');
    expect(await importing).toMatchObject([{ added: 1 }, { added: 1 }]);
  });

  test('one key on two servers imports once, and replays after the upload has gone', async () => {
    const bank = await aBank();
    const input = { bankAccountId: bank.id, uploadId: (await upload(bank.firm, camt([sale, rent]))).id };
    const send = (firm = bank.firm) => firm.mutate('importBankStatement', input, { key: 'key', select: 'added known' });
    const other = bank.firm.on(await world.startServer());
    const answers = await Promise.all([send(), send(other)]);
    expect(answers.map(({ replayed, added }) => [replayed, added]).sort()).toEqual([
      [false, 2],
      [true, 2],
    ]);

    await world.sql('DELETE FROM uploads WHERE id = $1', [input.uploadId]);
    expect(await send()).toMatchObject({ replayed: true, added: 2, known: 0 });
    expect(await bank.firm.refusal('importBankStatement', input)).toBe('NOT_FOUND');
    expect(await bank.firm.list('bankImports')).toHaveLength(1);
  });

  test('a refusal is stored under its key', async () => {
    const bank = await aBank({ number: OTHER_IBAN });
    await bank.attempt(camt([sale]), {}, 'key');
    await bank.firm.mutate('updateBankAccount', { bankAccountId: bank.id, number: IBAN });
    expect(await bank.attempt(camt([sale]), {}, 'key')).toMatchObject({ replayed: true, added: null });
  });
});

test('an import can be withdrawn, after those that had the same lines', async () => {
  const bank = await aBank();
  const withdraw = ({ id }: { id: string }) => bank.firm.attempt('withdrawBankImport', { bankImportId: id });
  const { bankImport: first } = await bank.import(camt([sale], { opening: 0 }));
  const { bankImport: second } = await bank.import(camt([sale, rent]));
  expect((await withdraw(first)).userErrors).toMatchObject([{ conflictingId: second.id }]);
  for (const each of [second, first]) expect((await withdraw(each)).userErrors).toEqual([]);
  expect((await withdraw(first)).userErrors).toMatchObject([{ code: 'ALREADY_REVERSED' }]);
  expect(await bank.lines()).toEqual([]);
  expect(await bank.read('bankBalance { amount } unmatchedLines')).toEqual({ bankBalance: null, unmatchedLines: 0 });
  expect(await (await bank.firm.fetch('/exports/bank-lines.csv')).text()).not.toContain('Rent');

  expect(await counts(bank, camt([sale, rent]))).toEqual([2, 0, 0]);
  expect((await verifyBooks(world.server.services.database, bank.firm.tenantId)).problems).toEqual([]);
});

test('withdrawing needs its matches undone, and forgets how the file was read', async () => {
  const bank = await aBank();
  const file = 'Date,Description,Amount\n03/04/2026,Parking,-3.50';
  const { bankImport } = await bank.import(file, { layout: { dateOrder: 'MONTH_FIRST' } });
  const [{ id: lineId }] = await bank.lines();
  await bank.firm.mutate('matchBankLine', { lineId, splits: [{ accountCode: 'bad-debt' }] });
  const input = { bankImportId: bankImport.id };
  expect((await bank.firm.attempt('withdrawBankImport', input)).userErrors).toMatchObject([{ conflictingId: lineId }]);
  await bank.firm.mutate('unmatchBankLine', { lineId });
  await bank.firm.mutate('withdrawBankImport', input);
  expect(await bank.firm.balances()).toEqual({});
  expect((await bank.attempt(file)).userErrors).toMatchObject([{ field: ['input', 'layout', 'dateOrder'] }]);
});

test('a line that is dated ahead waits, and does not keep the progress from ending', async () => {
  const bank = await aBank();
  const { bankImport } = await bank.import(camt([sale, { ...rent, on: '2099-01-01' }]));
  const counted = { unmatchedLines: 2, linesToExamine: 1 };
  expect(await bank.read('unmatchedLines linesToExamine')).toEqual(counted);
  expect(await bank.firm.read('BankImport', bankImport.id, 'unmatchedLines linesToExamine')).toEqual(counted);
});

test('a preview counts the lines that an import would add', async () => {
  const bank = await aBank();
  await bank.import(camt([parking]));
  const { id } = await upload(bank.firm, camt([parking, parking, rent]));
  const query = `{ previewBankStatement(uploadId: "${id}", bankAccountId: "${bank.id}") { lineCount newCount } }`;
  expect(await bank.firm.query(query)).toEqual({ previewBankStatement: { lineCount: 3, newCount: 2 } });
});

test('lines can be filtered, sorted, searched and exported', async () => {
  const bank = await aBank();
  const { bankImport } = await bank.import(camt([rent]));
  await bank.import(
    camt([
      { ...sale, name: 'Müller' },
      { ...parking, text: '=Parking' },
    ]),
  );
  const texts = async (filter: string) =>
    (await bank.firm.query(`{ bankLines(${filter}) { nodes { text } } }`)).bankLines.nodes.map(
      ({ text }: Line) => text,
    );
  expect(await texts('orderBy: { key: AMOUNT, direction: ASC }')).toEqual(['Rent', '=Parking', 'Order 17']);
  expect(await texts('status: UNMATCHED, orderBy: { key: BOOKED_ON, direction: DESC }')).toEqual([
    'Rent',
    '=Parking',
    'Order 17',
  ]);
  expect(await texts('bookedThrough: "2026-03-04", maxAmount: "-0.01"')).toEqual(['=Parking']);
  expect(await texts(`importId: "${bankImport.id}"`)).toEqual(['Rent']);
  expect(await texts('search: "muller"')).toEqual(['Order 17']);
  expect(await texts('status: MATCHED')).toEqual([]);

  const exported = await (await bank.firm.fetch(`/exports/bank-lines.csv?bankAccountId=${bank.id}&search=park`)).text();
  expect(exported.trim().split('\n').slice(1)).toEqual([
    expect.stringContaining(",Main account,2026-03-02,,USD,-3.50,,,'=Parking,,,UNMATCHED,"),
  ]);
});

test.each([
  ['bank line contents', 'UPDATE bank_lines SET amount = 1'],
  ['bank lines', "UPDATE bank_lines SET currency = 'EUR'"],
  ['bank imports', 'DELETE FROM bank_lines'],
  ['bank statements', 'UPDATE bank_statements SET closing_balance = 1'],
])('PostgreSQL refuses an edit, and %s finds one that went round it: %s', async (check, statement) => {
  const bank = await aBank();
  await bank.import(camt([sale], { opening: 0 }));
  const edit = [`${statement} WHERE tenant_id = $1`, [bank.firm.tenantId]] as [string, string[]];
  await expect(world.sql(...edit)).rejects.toThrow('would rewrite the books');
  await world.tamper(...edit);
  expect((await verifyBooks(world.server.services.database, bank.firm.tenantId)).problems).toMatchObject([{ check }]);
});
