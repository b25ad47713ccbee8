import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { unzipSync } from 'fflate';
import { sumEntries } from '../../src/features/ledger/period-totals';
import { listPostgresInstallations } from '../../src/platform/database/local-cluster/binaries';
import { newBank } from '../banking/bank';
import { camt } from '../banking/files';
import { problemsOf } from '../currencies/books';
import { citusWorkers } from '../support/databases';
import type { Firm } from '../support/firm';
import { runOnce } from '../support/jobs';
import { isBehindPgBouncer } from '../support/pgbouncer';
import { CLI, emptyDatabase, QUICKLY, startProcess } from '../support/process';
import { useWorld } from '../support/world';
import { plain } from '../uploads/images';
import { examplesOf, pagesWith } from './pages';

const world = useWorld();

let firm: Firm;
let folder: string;
beforeEach(async () => {
  firm = await world.newFirm();
  folder = mkdtempSync(join(tmpdir(), 'docs-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const write = (name: string, content: string | Buffer) => writeFileSync(join(folder, name), content);
const read = (name: string) => readFileSync(join(folder, name));
const filesIn = (name: string) => Object.keys(unzipSync(new Uint8Array(read(name))));

/** Runs a page's shell examples in one shell, as its reader would, and gives what they print. */
type Run = (variables?: Record<string, string>, afterwards?: string) => Promise<string>;

const PAGES: Record<string, (run: Run) => Promise<void>> = {
  async 'docs/auditing.md'(run) {
    await firm.invoice();
    const [{ hash }] = await firm.list('transactions', 'hash');
    await firm.invoice();
    expect((await run({ HEAD: hash })).match(new RegExp(`${firm.tenantId} ok: 2 transactions`, 'g'))).toHaveLength(2);
  },
  async 'docs/backups.md'(run) {
    const { id } = await firm.invoice();
    const printed = await run({ EMPTY_DATABASE_URL: await emptyDatabase('owner') }, 'pg_restore --file - books.dump');
    expect(printed).toContain(`${firm.tenantId} ok: 1 transaction`);
    expect(printed).toContain(id);
  },
  async 'docs/deploying.md'(run) {
    const created = firm.withKey(/qk_\w+/.exec(await run())![0]);
    expect(await created.query('{ tenant { name currency timeZone } }')).toEqual({
      tenant: { name: 'Acme Ltd', currency: 'GBP', timeZone: 'Europe/London' },
    });
  },
  async 'docs/exports.md'(run) {
    await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id, externalId: 'wire-17' });
    expect(await run({}, 'cat books.journal payments*.csv')).toMatch(/assets:cash +100\.00 USD[^]*wire-17/);
  },
  async 'docs/guides/banking.md'(run) {
    await newBank(firm);
    write('march.xml', camt([{ on: '2025-03-03', cents: -350, text: 'Parking' }]));
    expect(await run()).toContain('Added 1 of 1 lines');
  },
  async 'docs/guides/clients.md'(run) {
    write('logo.png', await plain('teal').png().toBuffer());
    expect(JSON.parse(await run())).toEqual({ id: expect.stringMatching(/^upl_/) });
  },
  async 'docs/guides/email.md'(run) {
    expect(await run()).toMatch(/50,?000/);
  },
  async 'docs/guides/erasure.md'(run) {
    await run({ CUSTOMER: (await firm.customer()).id }, 'mv customer-data*.zip fetched.zip');
    expect(filesIn('customer.zip')).toContain('events.json');
    expect(filesIn('fetched.zip')).toEqual(filesIn('customer.zip'));
  },
  async 'docs/guides/moving-in.md'(run) {
    const files = examplesOf('docs/guides/moving-in.md', 'csv');
    ['customers.csv', 'open-invoices.csv', 'trial-balance.csv'].forEach((name, index) => write(name, files[index]!));
    await run();
    // The trial balance is only a dry run.
    expect(await firm.balances()).toEqual({
      'accounts-receivable': '1600.00',
      'customer-credit': '100.00',
      'opening-balances': '1500.00',
    });
  },
  async 'docs/guides/pdf.md'(run) {
    await run({ INVOICE: (await firm.invoice()).id });
    expect(read('invoice.pdf').toString()).toMatch(/^%PDF/);
  },
  async 'docs/guides/year-end.md'(run) {
    await run({}, 'mv archive*.zip fetched.zip');
    expect(filesIn('2024.zip')).toContain('general-ledger.csv');
    expect(filesIn('fetched.zip')).toEqual(filesIn('2024.zip'));
  },
};

// `quittance backup` refuses to run on Citus, or through a pooler.
const canBackUp = !isBehindPgBouncer && citusWorkers().length === 0;

test.each(pagesWith('sh').filter((page) => canBackUp || page !== 'docs/backups.md'))('the commands of %s run', (page) =>
  PAGES[page]!(async (variables, afterwards = '') => {
    const script = [
      `cd "${folder}"`,
      `quittance() { "${process.execPath}" "${QUICKLY.join('" "')}" "${CLI}" "$@"; }`,
      ...examplesOf(page, 'sh').map((text) => text.replaceAll('http://127.0.0.1:4000', firm.url)),
      afterwards,
    ];
    const { code, stdout, stderr } = await startProcess('bash', ['-euc', script.join('\n')], {
      ...world.environment,
      PATH: [listPostgresInstallations()[0]!.binDirectory, process.env.PATH].join(delimiter),
      TEST_START_CACHE: join(process.env.TEST_DIRECTORY!, 'start-cache'),
      TENANT: firm.tenantId,
      KEY: firm.apiKey,
      ...variables,
    }).exited;
    if (code !== 0) throw new Error(stderr);
    return stdout;
  }),
);

test('the SQL of the page on auditing has damaged period totals rebuilt', async () => {
  await firm.invoice();
  const sum = () => runOnce(world.server.services, sumEntries, firm.tenantId);
  await sum();
  await world.sql("DELETE FROM period_totals WHERE tenant_id = $1 AND account_code = 'revenue'", [firm.tenantId]);
  expect(await problemsOf(world, firm)).toMatchObject([{ check: 'period totals' }]);

  await world.sql(examplesOf('docs/auditing.md', 'sql')[0]!.replaceAll('ten_4be1c09a7d2', firm.tenantId));
  await sum();
  expect(await problemsOf(world, firm)).toEqual([]);
});
