// A marketplace. In a buyer's new wallet the outcome of each race is known. The sellers' wallets are shared by all the
// tenant's clients and often run dry, so there only the checker can tell what was right.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '../../support/firm';
import type { Client } from '../client';
import { type Entries, isRefusal } from '../history';
import { CURRENCY, entries, entryInputs, onceForTenant, oneOf, somePrice, type Story } from './story';

const SELLERS = ['seller:A', 'seller:B', 'seller:C'];
const COMMISSION = 10n;
const TOO_LITTLE = 'INSUFFICIENT_FUNDS';

export const openMarket = onceForTenant(async (client) => {
  for (const code of ['buyers', 'sellers'])
    await client.mutate('createAccount', 'account', { code, name: code, type: 'LIABILITY' }, {});
  await Promise.all(SELLERS.map((code) => openWallet(client, 'sellers', code)));
});

export function walletInput(parentCode: string, code: string) {
  return { code, name: code, type: 'LIABILITY', parentCode, noOverdraft: true };
}

async function openWallet(client: Client, parentCode: string, code: string) {
  await client.mutate('createAccount', 'account', walletInput(parentCode, code), {});
  client.history.wallets.add(code);
}

export function transfer(client: Client, posts: Entries, externalId?: string) {
  const input = { description: 'Transfer', entries: entryInputs(posts), externalId };
  return client.attempt('postTransaction', 'transaction', input, { posts });
}

export function hold(client: Client, held: Entries, expiresAt?: Date) {
  const input = { description: 'Order', entries: entryInputs(held), expiresAt };
  return client.attempt('placeHold', 'hold', input, { creates: true, reserves: { entries: held, expiresAt } });
}

export function capture(client: Client, holdId: string, posts: Entries, isAsHeld = false) {
  const input = { holdId, entries: isAsHeld ? undefined : entryInputs(posts) };
  return client.attempt('captureHold', 'hold.transaction', input, { posts, closesId: holdId });
}

export function release(client: Client, holdId: string) {
  return client.attempt('releaseHold', 'hold', { holdId }, { closesId: holdId });
}

/** The top-up comes under two keys at once, and only its external id keeps it from counting twice. */
export async function newBuyer(client: Client, funds = somePrice(client)) {
  await openMarket(client);
  const [buyer, externalId] = [`buyer:${client.uniqueName()}`, client.uniqueName()];
  await openWallet(client, 'buyers', buyer);
  const topUp = () => transfer(client, entries('cash', buyer, funds), externalId);
  const topUpId = await oneOf('DUPLICATE_EXTERNAL_ID', [topUp(), topUp()]);
  return { buyer, funds, topUpId, seller: client.random.pick(SELLERS) };
}

function sale(buyer: string, seller: string, price: bigint): Entries {
  return { [buyer]: price, [seller]: COMMISSION - price, revenue: -COMMISSION };
}

async function acceptedOr(code: string, attempt: Promise<string>) {
  const answer = await attempt;
  if (isRefusal(answer) && answer !== `refused ${code}`) throw new Error(`Expected success or ${code}: ${answer}`);
  return isRefusal(answer) ? undefined : answer;
}

/** Each rival takes over half of the funds, in a way of its own. */
const spendAtOnce: Story = async (client) => {
  const { buyer, funds, topUpId, seller } = await newBuyer(client);
  const price = funds / 2n + 1n;
  const chargeBack = { posts: entries(buyer, 'cash', funds) };
  const rivals = [
    () => transfer(client, sale(buyer, seller, price)),
    () => transfer(client, entries(buyer, 'cash', price)),
    () => hold(client, entries(buyer, seller, price)),
    () => client.attempt('reverseTransaction', 'transaction', { transactionId: topUpId }, chargeBack),
  ];
  await oneOf(
    TOO_LITTLE,
    client.random.shuffle(rivals).map((start) => start()),
  );
};

/** Late copies of the refused payout may find the funds free, and must be refused all the same. */
const closeAtOnce: Story = async (client) => {
  const { buyer, funds, seller } = await newBuyer(client);
  const held = entries(buyer, seller, funds);
  const holdId = await oneOf(TOO_LITTLE, [hold(client, held), hold(client, held)]);
  if (await acceptedOr(TOO_LITTLE, transfer(client, entries(buyer, 'cash', 1n))))
    throw new Error(`What ${holdId} holds was paid out`);

  // The funds would cover both parts, so nothing but the hold's status stands in the way of the second.
  const inPart = () => capture(client, holdId, sale(buyer, seller, funds / 2n));
  const rivals = [inPart, inPart, () => capture(client, holdId, held, true), () => release(client, holdId)];
  await oneOf(
    'HOLD_CLOSED',
    client.random.shuffle(rivals).map((start) => start()),
  );
};

/** Around the moment at which a hold lapses, a capture and a payout go for its funds. One of them gets them. */
const raceTheClock: Story = async (client) => {
  const { buyer, funds, seller } = await newBuyer(client);
  const [held, expiresAt] = [entries(buyer, seller, funds), new Date(Date.now() + 1_000)];
  // If a fault delays it, it is refused for having lapsed.
  const holdId = await acceptedOr('INVALID_INPUT', hold(client, held, expiresAt));
  if (!holdId) return;
  await sleep(Math.max(expiresAt.getTime() - Date.now() - client.random.between(0, 200), 0));

  const payOut = () => acceptedOr(TOO_LITTLE, transfer(client, entries(buyer, 'cash', funds)));
  const winners = await Promise.all([acceptedOr('HOLD_CLOSED', capture(client, holdId, held, true)), payOut()]);
  if (!winners.some(Boolean) && !(await payOut())) throw new Error(`${holdId} has lapsed, but still holds its funds`);
};

const tradeAmongSellers: Story = async (client) => {
  await openMarket(client);
  const [first, second, third] = client.random.shuffle(SELLERS) as [string, string, string];
  const amount = somePrice(client);
  await acceptedOr(TOO_LITTLE, transfer(client, entries('cash', first, amount / 2n)));
  await acceptedOr(TOO_LITTLE, transfer(client, { [first]: amount, [second]: amount, [third]: -2n * amount }));

  const payout = entries(third, 'cash', somePrice(client));
  const holdId = await acceptedOr(TOO_LITTLE, hold(client, payout));
  if (!holdId) return;
  await readSellers(client);
  await oneOf('HOLD_CLOSED', [capture(client, holdId, payout, true), release(client, holdId)]);
};

const FIGURES = `balance(currency: "${CURRENCY}") { minorUnits } available(currency: "${CURRENCY}") { minorUnits }`;

export async function readSellers(client: Client) {
  const { account } = await client.query(
    `{ account(code: "sellers") { ${FIGURES} subAccounts { nodes { ${FIGURES} } } } }`,
  );
  for (const figure of ['balance', 'available']) {
    const [whole, ...parts] = [account, ...account.subAccounts.nodes].map((each: Reply) =>
      BigInt(each[figure].minorUnits),
    );
    if (parts.some((part) => part < 0n) || parts.reduce((sum, part) => sum + part) !== whole)
      client.history.surprises.push(`a read saw the sellers' ${figure} as ${whole}, made up of ${parts.join(', ')}`);
  }
  client.history.readCount++;
}

export const WALLETS: Story[] = [spendAtOnce, closeAtOnce, raceTheClock, tradeAmongSellers];
