import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { type Lab, sql } from '../lab';
import { type Timing, timingOf } from '../load';

const SECONDS = 2;

const SCRIPTS = {
  'one hot account': '\\set credit random(1, 49)\nSELECT transfer(0, :credit, 100);',
  '50 accounts':
    '\\set debit random(0, 49)\n\\set credit (:debit + random(1, 49)) % 50\nSELECT transfer(:debit, :credit, 100);',
};

/** Transfers per second, with the number of callers that suits it best. */
export async function rowLockingLedgerAtItsBest(lab: Lab): Promise<number> {
  const rates = [];
  for (const callers of [2, 4, 8, 20]) rates.push((await rowLockingLedger(lab, '50 accounts', callers)).perSecond);
  return Math.max(...rates);
}

/** Drives a new row-locking ledger with pgbench, over prepared statements. */
export async function rowLockingLedger(lab: Lab, contention: keyof typeof SCRIPTS, callers: number): Promise<Timing> {
  const seconds = lab.scaled(SECONDS);
  const url = await lab.emptyDatabase();
  await sql(url, readFileSync(join(__dirname, 'row-locking.sql'), 'utf8'));
  const directory = mkdtempSync(join(lab.directory, 'pgbench-'));
  writeFileSync(join(directory, 'script'), SCRIPTS[contention]);

  const options = [
    '--no-vacuum',
    '--protocol=prepared',
    '--file=script',
    '--log',
    `--time=${seconds}`,
    `--client=${callers}`,
  ];
  const { stdout } = await promisify(execFile)(findPostgresProgram('pgbench'), [...options, url], { cwd: directory });

  // The third column of pgbench's log is a transaction's latency in microseconds.
  const latenciesMs = readdirSync(directory)
    .filter((file) => file.startsWith('pgbench_log'))
    .flatMap((file) => readFileSync(join(directory, file), 'utf8').trim().split('\n'))
    .map((line) => Number(line.split(' ')[2]) / 1_000);
  return { ...timingOf(latenciesMs, seconds * 1_000), perSecond: Number(/tps = ([\d.]+)/.exec(stdout)?.[1]) };
}
