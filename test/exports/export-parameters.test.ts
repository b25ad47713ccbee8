import { parse } from 'csv-parse/sync';
import { type Firm, type Reply, usd } from '../support/firm';
import { runCli } from '../support/process';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;

beforeAll(async () => {
  firm = await world.newFirm();
  const customerId = (await firm.customer({ name: 'Müller; Söhne' })).id;
  // Posted out of the order of their days.
  for (const [issuedOn, externalId] of [
    ['2024-02-29', '000123'],
    ['2024-01-31', '1/2024'],
    ['2024-03-01', '4711'],
    ['2024-02-01', '210000000003139471430009017'],
  ]) {
    await firm.invoice({ customerId, issuedOn, externalId, unitPrice: '1234.50', memo: '=1.5+1' });
    await firm.mutate('recordPayment', { customerId, externalId, receivedOn: issuedOn, amount: usd('1') });
  }
  await firm.draft({ customerId });
});

/** With any byte-order mark, which `text()` would drop. */
async function download(path: string, from = firm) {
  return Buffer.from(await (await from.fetch(`/exports/${path}`)).arrayBuffer()).toString();
}

async function column(path: string, heading: string, from = firm) {
  return parse<Reply>(await download(path, from), { columns: true }).map((row) => row[heading]);
}

test.each([
  ['from=2024-02-01&through=2024-02-29', ['2024-02-29', '2024-02-01']],
  ['from=2024-02-29', ['2024-02-29', '2024-03-01']],
  ['through=2024-01-31', ['2024-01-31']],
  ['from=2024-03-02', []],
])('%s keeps the records of those days, and no draft', async (query, days) => {
  const each = (times: number) => days.flatMap((day) => Array(times).fill(day));
  expect(await column(`invoices.csv?${query}`, 'issued_on')).toEqual(days);
  expect(await column(`payments.csv?${query}`, 'received_on')).toEqual(days);
  // An invoice and a payment a day, of two entries each.
  expect(await column(`journal.csv?${query}`, 'effective_on')).toEqual(each(4));
  expect((await download(`journal.hledger?${query}`)).match(/^[\d-]{10}/gm) ?? []).toEqual(each(2));
});

test('an export takes the search, together with the days', async () => {
  expect(await column('invoices.csv?search=4711', 'external_id')).toEqual(['4711']);
  expect(await column('invoice-lines.csv?search=4711', 'issued_on')).toEqual(['2024-03-01']);
  expect(await column('payments.csv?search=mueller&from=2024-02-29', 'external_id')).toEqual(['000123', '4711']);
  expect(await column('invoices.csv?search=mueller&statuses=SENT&through=2024-01-31', 'external_id')).toEqual([
    '1/2024',
  ]);
});

test('the journal takes a currency', async () => {
  const other = await world.newFirm();
  for (const currency of ['EUR', 'USD', 'EUR']) await other.invoice({ currency });
  expect(await column('journal.csv?currency=EUR', 'sequence', other)).toEqual(['1', '1', '3', '3']);
});

test('the journal finds a day again after pages of other days', async () => {
  const other = await world.newFirm();
  const days = ['2024-01-01', '2024-05-05', ...Array(10).fill('2024-01-01'), '2024-05-05', '2024-01-01'];
  const entries = Array.from({ length: 1000 }, (_, line) => ({
    accountCode: line % 2 ? 'cash' : 'revenue',
    direction: line % 2 ? 'DEBIT' : 'CREDIT',
    amount: usd('1'),
  }));
  for (const effectiveOn of days) await other.mutate('postTransaction', { description: 'Sales', effectiveOn, entries });
  expect(await column('journal.csv?from=2024-05-05', 'sequence', other)).toEqual(
    ['2', '13'].flatMap((sequence) => Array(1000).fill(sequence)),
  );
});

test.each([
  ['journal.csv?to=2024-01-31', 'journal.csv has no parameter "to". It takes from, through, spreadsheet, currency.'],
  ['invoices.csv?customer=1', 'no parameter "customer"'],
  ['invoices.csv?customerId=', '`customerId`: It is empty'],
  ['invoices.csv?statuses=SENT,OPEN', '`statuses`: "OPEN" is not one of DRAFT'],
  ['invoices.csv?minTotal=1,50', '`minTotal`: "1,50" is not a plain number'],
  ['invoices.csv?search=%00', 'search must not contain a NUL'],
  ['payments.csv?minAmount=-1', 'minAmount must not be negative'],
  ['payments.csv?orderBy=TOTAL', 'is not one of CREATED_AT, RECEIVED_ON, AMOUNT'],
  ['journal.hledger?spreadsheet=de', 'no parameter "spreadsheet"'],
  ['payments.csv?from=', '`from`: "" is not a date'],
  ['payments.csv?through=2023-02-29', '`through`: "2023-02-29" is not a date'],
  ['journal.csv?from=2024-01-01&from=2024-02-01', '`from` is given more than once'],
  ['journal.csv?from=2024-02-01&through=2024-01-31', 'must not be before'],
  ['journal.csv?spreadsheet=de_DE', '"de_DE" is not a locale'],
])('%s is refused', async (path, reason) => {
  const response = await firm.fetch(`/exports/${path}`);
  expect([response.status, await response.json()]).toMatchObject([
    400,
    { errors: [{ message: expect.stringContaining(reason) }] },
  ]);
});

test.each([
  ['de-DE', ';', '1234,50'],
  ['de-CH', ';', '1234.50'],
  ['en-US', ',', '1234.50'],
  ['ar-EG', ',', '1234.50'],
])('for a spreadsheet in %s, cells end with %s and an amount is %s', async (locale, delimiter, total) => {
  const file = await download(`invoices.csv?spreadsheet=${locale}&from=2024-01-01`);
  expect(file.startsWith(`\ufeffid${delimiter}number${delimiter}`)).toBe(true);
  expect(parse(file, { bom: true, columns: true, delimiter, record_delimiter: '\r\n' })).toMatchObject([
    { customer_name: 'Müller; Söhne', issued_on: '2024-02-29', total, memo: "'=1.5+1", external_id: '="000123"' },
    { external_id: '="1/2024"' },
    { external_id: '4711' },
    { external_id: '="210000000003139471430009017"' },
  ]);
});

test('without that parameter the bytes are plain', async () => {
  expect(await download('payments.csv?from=2024-02-29&through=2024-02-29')).toMatch(
    /^id,[a-z_,]+\npay_\w+,2024-02-29,cus_\w+,"Müller; Söhne",USD,1\.00,0\.00,1\.00,0\.00,0\.00,000123,cash,USD,1\.00,0\.00\n$/,
  );
});

test('the command takes the same parameters, and refuses the same', async () => {
  const run = (options: string) =>
    runCli(['export', '--tenant', firm.tenantId, ...options.split(' ')], { DATABASE_URL: world.productUrl });
  expect(await run('--from 2024-02-01 --through 2024-02-29 --spreadsheet de')).toMatchObject({
    code: 0,
    stdout: await download('journal.csv?from=2024-02-01&through=2024-02-29&spreadsheet=de'),
  });
  const filtered = await run(
    '--records invoices --statuses sent,overdue --issued-from 2024-02-01 --order-by issued_on',
  );
  expect(parse<Reply>(filtered.stdout, { columns: true }).map((row) => row.issued_on)).toEqual([
    '2024-02-01',
    '2024-02-29',
    '2024-03-01',
  ]);
  expect(await run('--from 1.2.2024')).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('not a date') });
});
