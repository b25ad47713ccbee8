import { Random } from '../../test/faults/random';
import { rowLockingLedgerAtItsBest } from '../baselines/row-locking';
import { type Figures, format } from '../figures';
import type { Lab } from '../lab';
import { chunks, drive, medianMs, range } from '../load';
import { mutate } from '../requests';
import {
  BULK_SIZE,
  entry,
  keyed,
  type Marketplace,
  openMarketplace,
  orderOf,
  PARENT,
  PLAIN_ACCOUNTS,
  walletCode,
} from '../wallet-books';
import { BEST, stopAndWeigh } from './settling';

const WALLETS = 1_000_000;
const FEW_WALLETS = 1_000;
const CALLERS = 64;
const SINGLES = 3_000;
const IN_BULK = 10_000;
const HOLDS = 1_500;

const random = new Random('wallets');

/** The debited account and the credited one. */
type Route = (marketplace: Marketplace) => [string, string];

const PLAIN = 'between ten plain accounts';
const ROUTES = {
  [PLAIN]: () => random.shuffle(PLAIN_ACCOUNTS).slice(0, 2) as [string, string],
  'between random wallets': (marketplace) => [anyWallet(marketplace), anyWallet(marketplace)],
  'into one hot wallet': (marketplace) => [anyWallet(marketplace), walletCode(0)],
} satisfies Record<string, Route>;

interface Read {
  query: string;
  /** For one of the wallets, which is another each time. */
  variables?: (index: number) => object;
}

const READS: Record<string, Read> = {
  "A wallet's balance": {
    query: 'query ($code: String!) { account(code: $code) { balance { amount } available { amount } } }',
    variables: (index) => ({ code: walletCode(index) }),
  },
  "Its parent's balance": { query: `{ account(code: "${PARENT}") { balance { amount } } }` },
  'Trial balance': { query: '{ trialBalance { rows { account { code } debit { amount } credit { amount } } } }' },
  'A search for a wallet': {
    query: 'query ($search: String) { accounts(search: $search, first: 1) { nodes { code } } }',
    variables: (index) => ({ search: `User_${index}` }),
  },
  'A look-up by metadata': {
    query: 'query ($filter: TransactionFilter) { transactions(filter: $filter) { totalCount nodes { id } } }',
    variables: (index) => ({ filter: orderOf(index) }),
  },
};

/** A marketplace with a million wallets, against one with a thousand and against plain accounts. */
export async function wallets(lab: Lab, figures: Figures): Promise<void> {
  const small = await openMarketplace(lab, FEW_WALLETS);
  const large = await openMarketplace(lab, Math.max(lab.scaled(WALLETS), 2 * FEW_WALLETS));
  figures.record(`createAccounts, ${labelOf(large)}, per second`, large.walletsPerSecond);

  await compareReads(figures, small, large);
  await compareWithRowLocking(figures, small);
  await compareTransfers(figures, large);

  await stopAndWeigh(large.server, figures);
  await Promise.all([small.server.stop(), small.books.verifyAndClose(), large.books.close()]);
  const start = performance.now();
  figures.record('verify, peak MB', await lab.run(large.books.url, 'verify'));
  figures.record('verify, seconds', (performance.now() - start) / 1_000);
  figures.judge('verify, peak MB', { atMost: 400 });
}

async function compareReads(figures: Figures, small: Marketplace, large: Marketplace): Promise<void> {
  for (const [name, read] of Object.entries(READS)) {
    const nameOf = (marketplace: Marketplace): string => `${name}, ${labelOf(marketplace)}, ms`;
    for (const marketplace of [small, large]) await timeRead(marketplace, read);
    await figures.repeat(async () => {
      for (const marketplace of [small, large]) figures.record(nameOf(marketplace), await timeRead(marketplace, read));
    });
    figures.compare(nameOf(large), nameOf(small), { atMost: 2 });
  }
}

function timeRead({ server, firm, walletCount }: Marketplace, { query, variables }: Read): Promise<number> {
  return medianMs(server.url, 60, async (caller) => {
    const reply = await caller.send(firm.apiKey, query, variables?.(random.between(0, walletCount - 1)));
    if (/null|\[\]/.test(reply)) throw new Error(`Nothing was found: ${reply}`);
  });
}

/** On books that are nearly empty, as that ledger's are. */
async function compareWithRowLocking(figures: Figures, marketplace: Marketplace): Promise<void> {
  const name = `postTransactions ${PLAIN}, ${labelOf(marketplace)}, per second`;
  await postInBulk(marketplace, ROUTES[PLAIN]);
  await figures.repeat(async () => {
    await marketplace.books.tidyUp();
    figures.record(name, await postInBulk(marketplace, ROUTES[PLAIN]));
    await marketplace.books.tidyUp();
    figures.record(BEST, await rowLockingLedgerAtItsBest(marketplace.books.lab));
  });
  figures.compare(name, BEST, { atLeast: 2 });
}

async function compareTransfers(figures: Figures, marketplace: Marketplace): Promise<void> {
  const ways = Object.entries({ postTransaction: postSingly, postTransactions: postInBulk });
  const nameOf = (mutation: string, route = PLAIN): string =>
    `${mutation} ${route}, ${labelOf(marketplace)}, per second`;
  const holdRoute = 'between random wallets';

  for (const [, post] of ways) await post(marketplace, ROUTES[holdRoute]);
  await placeAndCapture(marketplace, ROUTES[holdRoute]);
  await figures.repeat(async () => {
    for (const [mutation, post] of ways) {
      for (const [name, route] of Object.entries(ROUTES)) {
        await marketplace.books.follow();
        figures.record(nameOf(mutation, name), await post(marketplace, route));
      }
    }
    await marketplace.books.follow();
    for (const [mutation, rate] of Object.entries(await placeAndCapture(marketplace, ROUTES[holdRoute]))) {
      figures.record(nameOf(mutation, holdRoute), rate);
    }
  });

  for (const [mutation] of ways) {
    for (const name of Object.keys(ROUTES).filter((each) => each !== PLAIN)) {
      figures.compare(nameOf(mutation, name), nameOf(mutation), { atLeast: 0.8 });
    }
  }
  for (const mutation of ['placeHold', 'captureHold']) {
    figures.compare(nameOf(mutation, holdRoute), nameOf('postTransaction'), { atLeast: 0.5 });
  }
}

async function postSingly(marketplace: Marketplace, route: Route): Promise<number> {
  return (await sendEach(marketplace, 'postTransaction', transfers(marketplace, route, SINGLES))).perSecond;
}

async function postInBulk(marketplace: Marketplace, route: Route): Promise<number> {
  const items = transfers(marketplace, route, IN_BULK).map(keyed);
  const requests = chunks(items, BULK_SIZE);
  const { perSecond } = await sendEach(marketplace, 'postTransactions', requests, 2);
  return (perSecond * items.length) / requests.length;
}

async function placeAndCapture(marketplace: Marketplace, route: Route): Promise<Record<string, number>> {
  const placed = await sendEach(marketplace, 'placeHold', transfers(marketplace, route, HOLDS));
  const captures = placed.ids.map((holdId) => ({ holdId }));
  const captured = await sendEach(marketplace, 'captureHold', captures);
  return { placeHold: placed.perSecond, captureHold: captured.perSecond };
}

async function sendEach(
  { server, firm }: Marketplace,
  mutation: string,
  inputs: object[],
  callers = CALLERS,
): Promise<{ perSecond: number; ids: string[] }> {
  const ids: string[] = [];
  const { perSecond } = await drive([server.url], callers, inputs, async (caller, input) =>
    ids.push(await mutate(caller, firm, mutation, input)),
  );
  return { perSecond, ids };
}

function transfers(marketplace: Marketplace, route: Route, count: number): object[] {
  return range(marketplace.books.lab.scaled(count)).map(() => {
    const [debited, credited] = route(marketplace);
    return { description: 'Transfer', entries: [entry('DEBIT', debited), entry('CREDIT', credited)] };
  });
}

/** Any but the hot one. */
function anyWallet({ walletCount }: Marketplace): string {
  return walletCode(random.between(1, walletCount - 1));
}

function labelOf({ walletCount }: Marketplace): string {
  return `${format(walletCount)} wallets`;
}
