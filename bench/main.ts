import { closeSync, fdatasyncSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { arch, availableParallelism, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { present } from '../src/platform/values/collections';
import { chart } from './chart';
import { Figures, format } from './figures';
import { Lab, type LabOptions, sql } from './lab';
import { percentile, range } from './load';
import { allocations } from './scenarios/allocations';
import { checkout } from './scenarios/checkout';
import { consolidation } from './scenarios/consolidation';
import { bankImport } from './scenarios/bank-import';
import { deployments } from './scenarios/deployments';
import { largeLedger } from './scenarios/large-ledger';
import { lists } from './scenarios/lists';
import { memory } from './scenarios/memory';
import { fairness, mutations } from './scenarios/mutations';
import { oneCaller } from './scenarios/one-caller';
import { operations } from './scenarios/operations';
import { otherBuild } from './scenarios/other-build';
import { recurring } from './scenarios/recurring';
import { reports } from './scenarios/reports';
import { sessions } from './scenarios/sessions';
import { BEST, BULK, CEILING, HOT, settling, SINGLE } from './scenarios/settling';
import { storage } from './scenarios/storage';
import { stripeFees } from './scenarios/stripe-fees';
import { tenants } from './scenarios/tenants';
import { upgrade } from './scenarios/upgrade';
import { wallets } from './scenarios/wallets';
import { webhooks } from './scenarios/webhooks';

type Scenario = (lab: Lab, figures: Figures) => Promise<void>;

const SCENARIOS = new Map<string, Scenario>(
  Object.entries({
    settling,
    tenants,
    'one-caller': oneCaller,
    'other-build': otherBuild,
    mutations,
    fairness,
    operations,
    sessions,
    allocations,
    'bank-import': bankImport,
    checkout,
    'stripe-fees': stripeFees,
    recurring,
    reports,
    consolidation,
    storage,
    memory,
    deployments,
    webhooks,
    large: largeLedger,
    lists,
    wallets,
    upgrade,
  }),
);

/** Their books take long to make. */
const LARGE = ['large', 'lists', 'wallets', 'upgrade'];

async function main(): Promise<void> {
  const { values: options } = parseArgs({
    options: {
      large: { type: 'boolean' },
      only: { type: 'string' },
      runs: { type: 'string', default: '3' },
      scale: { type: 'string', default: '1' },
      lines: { type: 'string', default: '' },
      against: { type: 'string' },
      chart: { type: 'string' },
    },
  });
  const leftOut = [...(options.large ? [] : LARGE), ...(options.against ? [] : ['other-build'])];
  const names = options.only?.split(',') ?? [...SCENARIOS.keys()].filter((name) => !leftOut.includes(name));
  if (!names.every((name) => SCENARIOS.has(name)))
    throw new Error(`--only takes some of: ${[...SCENARIOS.keys()].join(',')}`);
  if (!/^[1-9]\d*$/.test(options.runs)) throw new Error('--runs takes a whole number');
  if (!(Number(options.scale) > 0)) throw new Error('--scale takes a number above 0, such as 0.05');

  const labOptions = {
    scale: Number(options.scale),
    lines: new RegExp(options.lines, 'i'),
    against: options.against && resolve(options.against),
  };
  console.log(await inLab(labOptions, describeMachine));
  for (const name of names) {
    console.error(name);
    const figures = new Figures(Number(options.runs));
    const start = performance.now();
    // One scenario's failure leaves the others' figures standing.
    const failure = await inLab(labOptions, (lab) => present(SCENARIOS.get(name))(lab, figures)).catch(describeFailure);
    const seconds = Math.round((performance.now() - start) / 1_000);
    console.log(`\n## ${name} (${seconds} s)\n\n${figures.toString()}${failure ?? ''}`);
    if (name === 'settling' && options.chart) writeFileSync(options.chart, chartOf(figures));
  }
  console.log(`\nTook ${format(process.uptime() / 60)} minutes.`);
  // A scenario that failed has left its connections open.
  process.stdout.write('', () => process.exit());
}

/** Each scenario has a cluster to itself, so that none is timed while PostgreSQL vacuums another's tables. */
async function inLab<Result>(options: LabOptions, work: (lab: Lab) => Promise<Result>): Promise<Result> {
  const lab = await Lab.open(options);
  return work(lab).finally(() => lab.close());
}

function describeFailure(error: unknown): string {
  console.error(error);
  process.exitCode = 1;
  return `\n\n**Failed:** ${String(error)}`;
}

function chartOf(figures: Figures): string {
  return chart(
    [HOT, SINGLE, BEST, BULK, CEILING].map((name) => ({
      label: name.replace(', per second', ''),
      perSecond: figures.median(name),
      isOurs: name.startsWith('settle'),
    })),
  );
}

async function describeMachine(lab: Lab): Promise<string> {
  const file = openSync(join(lab.directory, 'fsync'), 'w');
  const fsyncsMs = range(200).map(() => {
    const start = performance.now();
    writeSync(file, Buffer.alloc(8_192), 0, 8_192, 0);
    fdatasyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  const [postgres] = await sql<{ server_version: string }>(await lab.emptyDatabase(), 'SHOW server_version');
  return (
    `${availableParallelism()} ${arch()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, ` +
    `PostgreSQL ${postgres?.server_version}, fsync ${format(percentile(fsyncsMs, 0.5))} ms`
  );
}

void main();
