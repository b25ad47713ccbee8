// Plays the wallets' history again. The books give the order, and the callers what each hold reserves and who closed it.
import { getOrCreate } from '../../src/platform/values/collections';
import type { Sql } from './checker';
import { type History, type Intent, isRefusal } from './history';

/** What each transaction adds to each wallet, in posting order. */
const CHANGES = `
  SELECT id, account_code AS wallet, -sum(amount) AS change
  FROM ledger_entries AS entry
  JOIN ledger_transactions AS posted ON (posted.tenant_id, posted.sequence) = (entry.tenant_id, transaction_sequence)
  WHERE entry.tenant_id = $1 AND account_code IN (SELECT unnest($2::text[]))
  GROUP BY posted.sequence, id, account_code ORDER BY posted.sequence`;

const EVENTS = `
  SELECT type, subject_id AS id, occurred_at AS at FROM events
  WHERE tenant_id = $1 AND type ~ '^(hold|transaction)\\.' ORDER BY sequence`;

const ENDINGS: Record<string, string> = {
  captureHold: 'CAPTURED',
  captureHolds: 'CAPTURED',
  releaseHold: 'RELEASED',
  releaseHolds: 'RELEASED',
};

interface Change {
  id: string;
  wallet: string;
  change: string;
}

interface Event {
  type: string;
  id: string;
  at: Date;
}

export async function checkWallets(sql: Sql, { tenantId, wallets, intents }: History) {
  const changes = await sql(CHANGES, [tenantId, [...wallets]]);
  const events = await sql(EVENTS, [tenantId]);
  const holds = await sql('SELECT id, status FROM holds WHERE tenant_id = $1', [tenantId]);
  const accepted = intents.filter(({ answers: [answer] }) => answer !== undefined && !isRefusal(answer));
  return [
    ...checkBalances(changes),
    ...checkHeldFunds(changes, events, accepted),
    ...checkEndings(holds, events, accepted),
  ];
}

function* checkBalances(changes: Change[]) {
  const balances = new Tally();
  for (const { id, wallet, change } of changes) {
    const balance = balances.add(wallet, BigInt(change));
    if (balance < 0n) yield `overdrawn: ${wallet} stood at ${balance} after ${id}`;
  }
}

function* checkHeldFunds(changes: Change[], events: Event[], accepted: Intent[]) {
  const byAnswer = new Map(accepted.map((intent) => [intent.answers[0]!, intent]));
  const reserves = new Map(accepted.flatMap(({ answers, reserves }) => (reserves ? [[answers[0]!, reserves]] : [])));
  const changesOf = new Map<string, Change[]>();
  for (const change of changes) getOrCreate(changesOf, change.id, () => []).push(change);

  const [balances, held, openIds] = [new Tally(), new Tally(), new Set<string>()];
  const takenBy = (holdId: string) =>
    Object.entries(reserves.get(holdId)?.entries ?? {}).filter(([, amount]) => amount > 0n);
  const close = (holdId = '') => {
    if (openIds.delete(holdId)) for (const [wallet, amount] of takenBy(holdId)) held.add(wallet, -amount);
  };
  let expiringIds: string[] = [];

  for (const { type, id, at } of events) {
    for (const holdId of expiringIds) if (reserves.get(holdId)!.expiresAt! <= at) close(holdId);
    expiringIds = expiringIds.filter((holdId) => openIds.has(holdId));

    const closesId = type === 'hold.placed' || type === 'hold.expired' ? undefined : byAnswer.get(id)?.closesId;
    const expiresAt = reserves.get(closesId ?? '')?.expiresAt;
    if (expiresAt && expiresAt <= at) yield `closed after it had lapsed: ${closesId}`;
    close(closesId);

    const lowered = [];
    for (const { wallet, change } of changesOf.get(id) ?? []) {
      balances.add(wallet, BigInt(change));
      if (BigInt(change) < 0n) lowered.push(wallet);
    }
    if (type === 'hold.placed') {
      openIds.add(id);
      if (reserves.get(id)?.expiresAt) expiringIds.push(id);
      for (const [wallet, amount] of takenBy(id)) {
        held.add(wallet, amount);
        lowered.push(wallet);
      }
    }
    for (const wallet of lowered) {
      if (held.of(wallet) > 0n && balances.of(wallet) < held.of(wallet))
        yield `held funds were spent: ${wallet} had ${balances.of(wallet)} with ${held.of(wallet)} held after ${id}`;
    }
  }
}

function* checkEndings(holds: { id: string; status: string }[], events: Event[], accepted: Intent[]) {
  const [told, announced] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { closesId, mutation } of accepted)
    if (closesId) getOrCreate(told, closesId, () => []).push(ENDINGS[mutation]!);
  for (const { type, id } of events)
    if (/^hold\.(?!placed)/.test(type)) getOrCreate(announced, id, () => []).push(type.slice(5).toUpperCase());

  for (const { id, status } of holds) {
    const stored = status === 'OPEN' ? [] : [status];
    const [toCallers, inEvents] = [told.get(id) ?? [], announced.get(id) ?? []];
    if (toCallers.length > 1 || inEvents.length > 1)
      yield `closed twice: ${id} was ${toCallers} to its callers and ${inEvents} in the events`;
    else if (`${inEvents}` !== `${stored}` || `${toCallers}` !== `${stored.filter((each) => each !== 'EXPIRED')}`)
      yield `${id} is ${status}, but was [${toCallers}] to its callers and [${inEvents}] in the events`;
  }
}

class Tally {
  private readonly totals = new Map<string, bigint>();

  of(wallet: string) {
    return this.totals.get(wallet) ?? 0n;
  }

  add(wallet: string, amount: bigint) {
    this.totals.set(wallet, this.of(wallet) + amount);
    return this.of(wallet);
  }
}
