import { closeSync, fdatasyncSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { arch, availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chart } from './chart';
import { Figures, format } from './figures';
import { Lab, sql } from './lab';
import { percentile, range } from './load';
import { deployments } from './scenarios/deployments';
import { history, largeLedger } from './scenarios/growth';
import { BEST, BULK, CEILING, HOT, settling, SINGLE } from './scenarios/settling';
import { storage } from './scenarios/storage';
import { webhooks } from './scenarios/webhooks';

const SCENARIOS = new Map(Object.entries({ settling, storage, deployments, webhooks, history, large: largeLedger }));

async function main(): Promise<void> {
  const { values: options } = parseArgs({
    options: {
      large: { type: 'boolean' },
      only: { type: 'string' },
      runs: { type: 'string', default: '3' },
      chart: { type: 'string' },
    },
  });
  const names = options.only?.split(',') ?? [...SCENARIOS.keys()].filter((name) => name !== 'large' || options.large);
  if (!names.every((name) => SCENARIOS.has(name)))
    throw new Error(`--only takes some of: ${[...SCENARIOS.keys()].join(',')}`);
  if (!/^[1-9]\d*$/.test(options.runs)) throw new Error('--runs takes a whole number');

  const figures = new Figures(Number(options.runs));
  const lab = await Lab.open();
  try {
    console.log(await describeMachine(lab));
    for (const name of names) {
      console.error(name);
      await SCENARIOS.get(name)?.(lab, figures);
    }
  } finally {
    await lab.close();
  }
  console.log(`\n${figures.toString()}\n\nTook ${format(process.uptime() / 60)} minutes.`);

  if (options.chart) {
    const bars = [HOT, SINGLE, BEST, BULK, CEILING].map((name) => ({
      label: name.replace(', per second', ''),
      perSecond: figures.median(name),
      isOurs: name.startsWith('settle'),
    }));
    writeFileSync(options.chart, chart(bars));
  }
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
