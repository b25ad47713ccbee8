import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { keepBusyBooks, postManually } from '../verify/busy-books';

const world = useWorld();

const AWKWARD = [
  ['=HYPERLINK("http://example.com")', '-'],
  ['* (cleared?) ; date:1999-01-01 [1999-01-01] | note', 'a:b'],
  ['Two lines\n    assets:cash  1000000 USD\r\n2020-01-01 more', 'a'],
  ['\'Tis Müller, 张伟 and שלום\u2028"quoted"', 'a::b:'],
  ['!\ttab', '1.5'],
] as const;

let firm: Firm;
let books: Awaited<ReturnType<typeof keepBusyBooks>>;
let lastHash: string;

beforeAll(async () => {
  firm = await world.newFirm();
  books = await keepBusyBooks(firm);
  for (const [description, code] of AWKWARD) {
    await firm.mutate('createAccount', { code, name: description.replaceAll(/\s+/g, ' '), type: 'EXPENSE' });
    await postManually(firm, description, code, { amount: '1.000', currency: 'KWD' });
    await postManually(firm, description, code, { amount: '1935', currency: 'JPY' });
    lastHash = (await postManually(firm, description, code, usd('9999999999999999.99'))).hash;
  }
});

async function download(name: string, from = firm) {
  const response = await from.fetch(`/exports/${name}`);
  expect(response.status).toBe(200);
  return response.text();
}

async function rowsOf(name: string, from = firm): Promise<Reply[]> {
  return parse(await download(name, from), { columns: true });
}

function hledger(journal: string, ...args: string[]): Reply[] {
  const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' };
  const output = execFileSync('hledger', ['-f', '-', '--strict', ...args, '-O', 'csv'], { input: journal, env });
  return parse(output, { columns: true });
}

describe('hledger', () => {
  test.each([
    ['USD', '2020-01-31', '2020-02-01'],
    ['USD', '2998-12-31', '2999-01-01'],
    ['KWD', '2998-12-31', '2999-01-01'],
    ['JPY', '2998-12-31', '2999-01-01'],
  ])('reports our trial balance in %s as of %s', async (currency, asOf, dayAfter) => {
    const { trialBalance } = await firm.query(
      `query ($currency: CurrencyCode, $asOf: Date) {
        trialBalance(currency: $currency, asOf: $asOf) { rows { account { code } debit { amount minorUnits } credit { amount minorUnits } } }
      }`,
      { currency, asOf },
    );
    const ours = trialBalance.rows
      .filter(({ debit, credit }: Reply) => debit.minorUnits !== credit.minorUnits)
      .map(({ account, debit, credit }: Reply) => [
        account.code,
        `${debit.minorUnits === '0' ? `-${credit.amount}` : debit.amount} ${currency}`,
      ]);
    const journal = await download('journal.hledger');
    const theirs = hledger(journal, 'balance', '--flat', '--no-total', `cur:${currency}`, '--end', dayAfter);

    expect(ours.length).toBeGreaterThan(3);
    expect(theirs.map(({ account, balance }) => [account.replace(/^\w+:/, ''), balance]).sort()).toEqual(ours.sort());
  });

  test('reads 1.000 KWD as one dinar, and descriptions as nothing but text', async () => {
    const journal = await download('journal.hledger');
    expect(hledger(journal, 'register', 'expenses:1.5', 'cur:KWD', 'amt:1')).toHaveLength(1);

    const postings = hledger(journal, 'print', 'date:2020-05-01', 'cur:JPY').filter(({ debit }) => debit);
    expect(postings.map(({ description, status, comment }) => description + status + comment)).toEqual([
      '=HYPERLINK("http://example.com")',
      '* (cleared?) , date:1999-01-01 [1999-01-01] | note',
      'Two lines     assets:cash  1000000 USD 2020-01-01 more',
      '\'Tis Müller, 张伟 and שלום "quoted"',
      '! tab',
    ]);
  });
});

test("a transaction's external id and metadata are in both journals, as nothing but text", async () => {
  const own = await world.newFirm();
  await own.mutate('postTransaction', {
    description: 'Sale',
    externalId: '=a, closing: 5%\n    assets:cash  1 USD',
    metadata: { closingDay: 'date:1999-01-01', tags: [1, 2] },
    entries: [
      { accountCode: 'cash', direction: 'DEBIT', amount: usd('5') },
      { accountCode: 'revenue', direction: 'CREDIT', amount: usd('5') },
    ],
  });

  const [first, second] = await rowsOf('journal.csv', own);
  expect([first.external_id, second.external_id]).toEqual(Array(2).fill("'=a, closing: 5%\n    assets:cash  1 USD"));
  expect([JSON.parse(first.metadata), second.metadata]).toEqual([{ closingDay: 'date:1999-01-01', tags: [1, 2] }, '']);

  const journal = await download('journal.hledger', own);
  const tags = ['tag:external-id=^=a%2C closing: 5%25%0A', 'tag:metadata=^tags=.1%2C2.$', 'not:tag:closing'];
  for (const tag of tags) expect(hledger(journal, 'register', tag, 'not:date:1999')).toHaveLength(2);
});

test("the manual's script recomputes the head hash from the CSV, and notices a changed amount", async () => {
  const script = /```python\n([^]*?)```/.exec(readFileSync(join(__dirname, '../../docs/auditing.md'), 'utf8'))![1]!;
  const recompute = (input: string) =>
    spawnSync('sh', ['-c', 'cat | python3 -c "$0" "$1" /dev/stdin', script, firm.tenantId], {
      input,
      encoding: 'utf8',
    });
  const journal = await download('journal.csv');

  expect(recompute(journal)).toMatchObject({ status: 0, stdout: `${lastHash}\n` });
  expect(recompute(journal.replace(',-5.00,', ',-6.00,')).stderr).toMatch(/does not match its hash/);
});

describe('CSV', () => {
  test('amounts are plain numbers beside their currency, and formulas stay text', async () => {
    const other = await world.newFirm();
    const customerId = (await other.customer({ name: '=1+1' })).id;
    const { id } = await other.invoice({ customerId, currency: 'CAD', unitPrice: '251.11', memo: ' @SUM(A1); "x"\ny' });
    await other.invoice({ customerId, currency: 'JPY', unitPrice: '1935' });
    await other.mutate('settleInvoice', { invoiceId: id, externalId: '+44' });
    await postManually(other, '-2+3', 'bad-debt', usd('5'));

    expect(await rowsOf('invoices.csv', other)).toMatchObject([
      { customer_name: "'=1+1", currency: 'CAD', total: '251.11', status: 'PAID', memo: `' @SUM(A1); "x"\ny` },
      { number: 'INV-000002', currency: 'JPY', total: '1935', amount_due: '1935' },
    ]);
    expect(await rowsOf('payments.csv', other)).toMatchObject([
      { customer_name: "'=1+1", amount: '251.11', amount_applied: '251.11', external_id: "'+44", account_code: 'cash' },
    ]);
    expect((await rowsOf('journal.csv', other)).at(-1)).toMatchObject({ description: "'-2+3", amount: '-5.00' });
  });

  test('invoices and payments have the figures that the API gives', async () => {
    const invoices = await firm.list('invoices', 'id status amountDue { amount } amountPaid { amount }');
    expect((await rowsOf('invoices.csv')).reverse()).toMatchObject(
      invoices.map(({ id, status, amountDue, amountPaid }) => ({
        id,
        status,
        amount_due: amountDue.amount,
        amount_paid: amountPaid.amount,
      })),
    );
    const select = 'id amountUnapplied { amount } amountRefunded { amount } amountReversed { amount }';
    expect((await rowsOf('payments.csv')).reverse()).toMatchObject(
      (await firm.list('payments', select)).map(({ id, amountUnapplied, amountRefunded, amountReversed }) => ({
        id,
        amount_unapplied: amountUnapplied.amount,
        amount_refunded: amountRefunded.amount,
        amount_reversed: amountReversed.amount,
      })),
    );
  });

  test("empty books give the headings, and nothing of another tenant's", async () => {
    const empty = await world.newFirm();
    for (const name of ['journal.csv', 'invoices.csv', 'payments.csv']) {
      expect(await download(name, empty)).toMatch(/^[a-z_,]+\n$/);
    }
  });
});

describe('access', () => {
  test('needs a key', async () => {
    expect((await fetch(`${firm.url}/exports/invoices.csv`)).status).toBe(401);
  });

  test("a customer's key gets its own sent invoices and payments, and no journal", async () => {
    const customerId = (await firm.customer({ name: 'Portal user' })).id;
    const sent = await firm.invoice({ customerId, metadata: { risk: 'high' } });
    await firm.draft({ customerId });
    await firm.mutate('cancelInvoice', { invoiceId: (await firm.draft({ customerId })).id });
    const { payment } = await firm.mutate('settleInvoice', { invoiceId: sent.id });
    const { secret } = await firm.mutate('createApiKey', { name: 'Portal', role: 'READER', customerId });
    const portal = firm.withKey(secret);

    expect(await rowsOf('invoices.csv', portal)).toMatchObject([{ id: sent.id }]);
    expect(await rowsOf('payments.csv', portal)).toMatchObject([{ id: payment.id }]);
    expect(await download('invoices.csv', portal)).not.toMatch(/metadata|risk/);
    expect(await download('payments.csv', portal)).not.toMatch(/account_code|cash/);
    expect(await download('invoices.csv')).toMatch(new RegExp(`${books.draft.id}[^]*risk`));
    for (const name of ['journal.csv', 'journal.hledger']) {
      expect((await portal.fetch(`/exports/${name}`)).status).toBe(403);
    }
  });
});
