import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { Command, InvalidArgumentError } from 'commander';
import { DEFAULT_LATE_COPIES } from './client';
import { Cluster } from './cluster';
import { isRefusal } from './history';
import { type Plan, Run, sum } from './run';

const PROGRESS_INTERVAL_MS = 15_000;
const MAX_PROBLEMS_SHOWN = 20;

const plan = new Command('npm run test:faults --')
  .description('Runs clients against real servers while breaking things, then checks the books. See docs/faults.md.')
  .option('--seed <text>', 'decides what clients do and the order of faults', String(randomInt(1e9)))
  .option('--seconds <number>', 'run at least this long', wholeNumber, 30)
  .option('--requests <number>', 'and until this many requests are answered', wholeNumber, 0)
  .option('--operations <number>', 'and until clients have used this many keys', wholeNumber, 0)
  .option('--faults <number>', 'and until this many faults have hit', wholeNumber, 0)
  .option('--max-seconds <number>', 'but stop and check after this long', wholeNumber)
  .option('--clients <number>', 'how many clients work at once, over three busy tenants', wholeNumber, 18)
  .option('--quiet-tenants <number>', 'how many more tenants have one client each', wholeNumber, 12)
  .option(
    '--late-copies <number>',
    'the most copies of an earlier request that follow each new one',
    wholeNumber,
    DEFAULT_LATE_COPIES,
  )
  .parse()
  .opts<Plan>();

function wholeNumber(text: string) {
  if (!/^\d+([,_]\d{3})*$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text.replaceAll(/[,_]/g, ''));
}

async function test(cluster: Cluster) {
  console.log(`Seed ${plan.seed}. Starting PostgreSQL, two servers and two workers.`);
  await cluster.start();
  const run = new Run(cluster, plan);
  await run.addTenants();
  const progress = setInterval(() => {
    const webhookCount = run.receiver.requestCount;
    console.log(
      `${run.seconds} s: ${run.network.answeredCount} requests, ${run.operationCount} operations, ${run.faultCount} faults, ${webhookCount} webhooks`,
    );
  }, PROGRESS_INTERVAL_MS);
  await run.workUnderFaults();
  console.log(`Worked for ${run.seconds} s. Checking, and waiting for the last webhooks.`);
  const problems = await run.check();
  clearInterval(progress);
  report(run);
  if (problems.length > 0)
    throw new Error([`${problems.length} problems:`, ...problems.slice(0, MAX_PROBLEMS_SHOWN)].join('\n'));
}

function report({ histories, network, receiver, subscribers, hits, faultCount, operationCount, holdsMs }: Run) {
  const intents = histories.flatMap((history) => history.intents);
  console.table({ ...Object.fromEntries([...hits].sort()), 'all faults': faultCount });
  console.table({
    'requests answered': network.answeredCount,
    ...Object.fromEntries(Object.entries(network.errorCounts).map(([code, count]) => [`… with ${code}`, count])),
    'requests with no reply': network.unansweredCount,
    'operations (keys)': operationCount,
    '… refused': intents.filter(({ answers }) => answers.some(isRefusal)).length,
    '… heard of only through a replay': intents.filter(({ firstAnswerCount }) => firstAnswerCount === 0).length,
    'reads of the balances': sum(histories.map(({ readCount }) => readCount)),
    events: sum(histories.map(({ webhooks }) => webhooks.size)),
    'webhook requests': receiver.requestCount,
    'subscriber connections': sum(subscribers.map(({ connectionCount }) => connectionCount)),
    'longest hold by a frozen process, ms': Math.max(...holdsMs),
  });
}

async function main() {
  const aborted = new AbortController();
  const abort = (reason: unknown) => aborted.abort(reason);
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'uncaughtException']) process.on(event, abort);

  const cluster = new Cluster(abort);
  test(cluster).then(() => abort('passed'), abort);
  await once(aborted.signal, 'abort');
  await cluster.destroy();

  const { reason } = aborted.signal;
  for (const [text, count] of cluster.loggedErrors) console.log(`Logged ${count} times: ${text}`);
  if (reason === 'passed') console.log('Passed.');
  else console.error(`Failed with seed ${plan.seed}:`, reason);
  process.exit(reason === 'passed' ? 0 : 1);
}

void main();
