// What is found by name must be about the customer who is erased, and about nobody else.
import { subjectOf } from '../../src/features/erasure/subject';
import { finishImports } from '../../src/features/moving-in/finish-import';
import { indexTexts } from '../../src/features/search/index-texts';
import { newDesk } from '../banking/matching/desk';
import { fundsOf, marketplace, place, transfer } from '../holds/wallets';
import { csv, Files } from '../moving-in/files';
import { connectStripe, Intent } from '../stripe/account';
import type { Firm } from '../support/firm';
import { runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { beginErasure, dumpedRows, erase, exportOf, problemsOf } from './support';

const world = useWorld();

const addRule = (firm: Firm, name: string, condition: object) =>
  firm.mutate('createBankRule', { name, direction: 'OUT', accountCode: 'bad-debt', ...condition });
const ruleNames = async (firm: Firm) =>
  (await firm.query('{ bankRules { name } }')).bankRules.map(({ name }: { name: string }) => name).sort();
const linesFound = async (firm: Firm, search: string) =>
  (await firm.query(`{ bankLines(search: "${search}") { nodes { id } } }`)).bankLines.nodes.length;

test('a name of one word does not take what merely has that word', async () => {
  const desk = await newDesk(world);
  const { firm } = desk;
  const { id } = await firm.customer({ name: 'Bank', taxId: 'n/a' });
  await desk.receive({ amount: '-5.00', name: 'Citibank N.A.', text: 'Bank charges' });
  await addRule(firm, 'Bank fees', { text: 'Bank fee' });
  await addRule(firm, 'Theirs', { counterparty: 'bank' });

  expect(JSON.stringify(await exportOf(firm, id))).not.toMatch(/charges|fee/);
  await erase(firm, id);
  expect(await ruleNames(firm)).toEqual(['Bank fees']);
  expect(await linesFound(firm, 'charges')).toBe(1);
  expect(await world.sql('SELECT FROM uploads WHERE tenant_id = $1', [firm.tenantId])).toHaveLength(1);
});

test("what may be another customer's stays, until they are erased too", async () => {
  const desk = await newDesk(world);
  const { firm } = desk;
  const first = await firm.customer({ name: 'John Smith', email: 'john.smith@example.com' });
  const second = await firm.customer({ name: 'john smith' });
  await firm.customer({ name: 'John Smith Plumbing' });
  await addRule(firm, 'Either', { counterparty: 'Smith, John' });
  await addRule(firm, 'First', { text: 'john.smith@example.com' });
  await addRule(firm, 'Plumber', { counterparty: 'John Smith Plumbing' });
  await desk.receive({ amount: '-5.00', name: 'JOHN SMITH PLUMBING', text: 'Pipes' });

  await erase(firm, first.id);
  expect(await ruleNames(firm)).toEqual(['Either', 'Plumber']);
  expect(JSON.stringify(await exportOf(firm, second.id))).not.toMatch(/plumb/i);
  await erase(firm, second.id);
  expect(await ruleNames(firm)).toEqual(['Plumber']);
  expect(await linesFound(firm, 'pipes')).toBe(1);
});

test('an account from which others pay too does not tell whose a line is', async () => {
  const desk = await newDesk(world);
  const iban = 'NL91ABNA0417164300';
  const theirs = await desk.invoice('10.00');
  const anothers = await desk.invoice('20.00', { customerId: (await desk.firm.customer({ name: 'Oscar' })).id });
  await desk.receive({ amount: '10.00', text: theirs.number, iban }, { amount: '20.00', text: anothers.number, iban });

  expect(JSON.stringify(await exportOf(desk.firm, desk.customerId))).not.toContain(anothers.number);
  await erase(desk.firm, desk.customerId);
  expect([await linesFound(desk.firm, theirs.number), await linesFound(desk.firm, anothers.number)]).toEqual([0, 1]);
});

test("money that waits at Stripe for another customer's invoice keeps its reference", async () => {
  const { firm, stripe } = await connectStripe(world);
  const { id } = await firm.customer({ name: 'AB' });
  await stripe.send(new Intent().succeeded('AB-2026-17'));
  await erase(firm, id);
  expect(await firm.list('stripeEvents', 'invoiceReference')).toEqual([{ invoiceReference: 'AB-2026-17' }]);
});

test('an import that begins during an erasure keeps its file', async () => {
  const firm = await world.newFirm();
  const finish = await beginErasure(world.server, firm, (await firm.customer({ name: 'John Smith' })).id);
  const names = Array.from({ length: 251 }, (_, index) => `John Smith ${index}`);
  const { id } = await new Files(firm, 'CUSTOMERS').import(csv('Name', ...names, 'John Smith Jr'));
  await finish();
  await runOnce(world.server.services, finishImports, firm.tenantId);
  expect(await firm.read('SpreadsheetImport', id, 'added')).toEqual({ added: 252 });
});

test("a wallet or a hold that names them loses its name and metadata, and a journal entry's event does", async () => {
  const firm = await marketplace(world, {});
  const { id } = await firm.customer({ name: 'Zelda Quill' });
  const theirs = { owner: { names: ['Quill, Zelda'] } };
  const wallets = {
    a: { name: 'Wallet of Zelda Quill', metadata: { tier: 1 } },
    b: { name: 'Second', metadata: theirs },
    c: { name: 'Zelda Quill', metadata: theirs },
    d: { name: 'Zelda Quill', metadata: { tier: 4 } },
    e: { name: 'Oscar Quill', metadata: { tier: 5 } },
  };
  for (const [code, given] of Object.entries(wallets))
    await firm.mutate('createAccount', { code, type: 'LIABILITY', parentCode: 'wallets', ...given });
  await firm.mutate('updateAccount', { code: 'c', name: 'Passed on', metadata: { tier: 3 } });
  await firm.mutate('updateAccount', { code: 'c', number: '2301' });
  await firm.mutate('updateAccount', { code: 'd', name: 'Renamed' });
  await firm.mutate('postTransaction', transfer('cash', 'a', '10', { metadata: theirs }));
  const holdId = await place(firm, 'a', 'e', '1', { externalId: 'order-1', metadata: theirs });
  await firm.mutate('releaseHold', { holdId: await place(firm, 'a', 'e', '1', { metadata: theirs }) });
  await place(firm, 'a', 'e', '2', { metadata: { order: 3 } });
  await runOnce(world.server.services, indexTexts, firm.tenantId);

  const files = await exportOf(firm, id);
  const exported = (name: string) => JSON.parse(files[`found-by-name/${name}.json`] ?? '[]');
  expect(exported('sub-accounts')).toMatchObject([{ code: 'a' }, { metadata: theirs }, { code: 'c' }, { code: 'd' }]);
  expect(JSON.stringify(files)).not.toMatch(/Passed on|Renamed/);
  expect(exported('holds')).toMatchObject([{ metadata: theirs }, { metadata: theirs }]);
  expect(exported('journal-entries')).toMatchObject([{ metadata: theirs }]);
  await erase(firm, id);

  const read = async (code: string) => (await firm.query(`{ account(code: "${code}") { name metadata } }`)).account;
  expect(await Promise.all(Object.keys(wallets).map(read))).toEqual([
    { name: 'Erased', metadata: { tier: 1 } },
    { name: 'Second', metadata: null },
    { name: 'Passed on', metadata: { tier: 3 } },
    { name: 'Renamed', metadata: { tier: 4 } },
    wallets.e,
  ]);
  expect(await firm.list('holds', 'description externalId metadata')).toEqual([
    { description: 'Order', externalId: null, metadata: { order: 3 } },
    { description: 'Erased', externalId: null, metadata: null },
    { description: 'Erased', externalId: 'order-1', metadata: null },
  ]);
  expect(await fundsOf(firm, 'a')).toEqual([10, 7]);
  expect(JSON.stringify(await firm.list('events', 'data'))).not.toMatch(/zelda/i);
  expect(await dumpedRows(world.databaseUrl, firm, /zelda/i)).toEqual({ metadata: [expect.stringContaining('txn_')] });
  expect(await problemsOf(world.server, firm)).toEqual([]);

  await firm.mutate('releaseHold', { holdId });
  expect(JSON.stringify(await firm.list('events', 'data'))).not.toContain('order-1');
});

test('a name of one word does not take metadata that has it as a value', async () => {
  const firm = await marketplace(world, { a: 10, b: 10 });
  const { id } = await firm.customer({ name: 'Austin', email: 'austin@example.com' });
  const strangers = { city: 'Austin', userId: 'u_991' };
  await firm.mutate('updateAccount', { code: 'a', metadata: strangers });
  await firm.mutate('updateAccount', { code: 'b', metadata: { owner: 'austin@example.com' } });
  await place(firm, 'a', 'b', '1', { metadata: strangers });
  await firm.mutate('postTransaction', transfer('cash', 'a', '10', { metadata: strangers }));

  expect(JSON.stringify(await exportOf(firm, id))).not.toContain('u_991');
  await erase(firm, id);
  expect(await firm.query('{ a: account(code: "a") { metadata } b: account(code: "b") { metadata } }')).toEqual({
    a: { metadata: strangers },
    b: { metadata: null },
  });
  expect(await firm.list('holds', 'description metadata')).toEqual([{ description: 'Order', metadata: strangers }]);
});

test.each([
  ['Jörg Müller', ['MUELLER, JOERG', 'jorg muller paid', '"Jörg";"Müller"'], ['Jörg Müllers', 'Müller', 'Jörg Meier']],
  [
    'Al',
    ['AL.', 'No row has "Al".', '7;Al;x', '7,Al,x', '<Nm>Al</Nm>'],
    ['Rental', 'Al Jones', 'Al, Jo', '<Al>1</Al>'],
  ],
  ['Li Na', ['NA LI'], ['Li Na Wang']],
  ['ann@example.com', ['<ANN@example.com>'], ['joann@example.com']],
  ['NL91ABNA0417164300', ['nl91 abna 0417 1643 00'], ['NL91ABNA0417164301']],
  ['李明', ['客户李明先生'], ['李华']],
  ['1001', [], ['Paid 1001.00']],
  ['A', [], ['A fee']],
  ['- -', [], ['', 'a - - b']],
  ['The Worshipful Company of Makers of Playing Cards', ['"The Worshipful Company of Makers of Playing Ca…"'], ['The']],
])('%s is found in text as whole words, however it is written', (identifier, naming, others) => {
  expect([...naming, ...others].filter(subjectOf('cus_1', { own: [identifier], ofNamesakes: [] }).isNamedIn)).toEqual(
    naming,
  );
});
