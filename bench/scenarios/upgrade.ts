import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { present } from '../../src/platform/values/collections';
import { type Figures, format } from '../figures';
import { type Lab, sql, THIS_BUILD } from '../lab';

const INVOICES = 851_000;
/** It gives the schema, and a small second tenant. */
const RELEASED_BACKUP = join(THIS_BUILD, 'test/releases/format-1-stripe.dump');

/** `quittance migrate` from storage format 1 on over 5,000,000 entries, against a tenth of that. */
export async function upgrade(lab: Lab, figures: Figures): Promise<void> {
  const count = lab.scaled(INVOICES);
  const small = await timeUpgrade(lab, figures, Math.ceil(count / 10));
  const large = await timeUpgrade(lab, figures, count);
  figures.compare(large, small, { atMost: 15 });
}

/** Gives the name of the figure. */
async function timeUpgrade(lab: Lab, figures: Figures, invoiceCount: number): Promise<string> {
  const url = await releasedBooks(lab, invoiceCount);
  const entries = await numberFrom(url, 'SELECT count(*) AS value FROM ledger_entries');
  const label = `migrate, ${format(entries)} entries`;
  const megabytes = (): Promise<number> =>
    numberFrom(url, 'SELECT pg_database_size(current_database()) / 2 ^ 20 AS value');

  figures.record(`${label}, database before, MB`, await megabytes());
  const start = performance.now();
  figures.record(`${label}, peak MB`, await lab.run(url, 'migrate'));
  figures.record(`${label}, seconds`, (performance.now() - start) / 1_000);
  figures.record(`${label}, database after, MB`, await megabytes());
  figures.judge(`${label}, peak MB`, { atMost: 400 });
  return `${label}, seconds`;
}

/** The rows go in before the indexes and triggers do, as in a restore. */
async function releasedBooks(lab: Lab, invoiceCount: number): Promise<string> {
  const url = await lab.emptyDatabase();
  const restore = (...sections: string[]): unknown =>
    execFileSync(findPostgresProgram('pg_restore'), [
      ...['--no-owner', '--no-privileges', `--dbname=${url}`],
      ...sections.map((section) => `--section=${section}`),
      RELEASED_BACKUP,
    ]);
  restore('pre-data', 'data');
  await sql(url, `SET bench.invoices = ${invoiceCount}; ${readFileSync(join(__dirname, 'upgrade.sql'), 'utf8')}`);
  restore('post-data');
  await sql(url, 'VACUUM ANALYZE');
  await sql(url, 'CHECKPOINT');
  return url;
}

async function numberFrom(url: string, query: string): Promise<number> {
  return Number(present((await sql<{ value: string }>(url, query))[0]).value);
}
