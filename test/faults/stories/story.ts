import type { Client } from '../client';
import { type Entries, type History, isRefusal } from '../history';

export type Story = (client: Client, customerId: string) => Promise<unknown>;

/** The stories are in yen, so an amount reads the same as its minor units. */
export const CURRENCY = 'JPY';
export const RECEIVABLE = 'accounts-receivable';

export const money = (amount: bigint) => ({ amount: String(amount), currency: CURRENCY });
export const somePrice = ({ random }: Client) => BigInt(random.between(1_000, 99_999));

export function entries(debited: string, credited: string, amount: bigint): Entries {
  return { [debited]: amount, [credited]: -amount };
}

export function entryInputs(entries: Entries) {
  return Object.entries(entries).map(([accountCode, amount]) =>
    amount > 0n
      ? { accountCode, direction: 'DEBIT', amount: money(amount) }
      : { accountCode, direction: 'CREDIT', amount: money(-amount) },
  );
}

export function dayAfter(day: string, days: number) {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

/** The answer to the one of these rivals that must win. The rest must be refused with the code. */
export async function oneOf(code: string, rivals: Promise<string>[]) {
  const answers = await Promise.all(rivals);
  const [winner, ...others] = answers.filter((answer) => answer !== `refused ${code}`);
  if (!winner || isRefusal(winner) || others.length > 0) throw new Error(`One rival should have won: ${answers}`);
  return winner;
}

/** The first client of a tenant that needs the thing makes it, and the others wait for that. */
export function onceForTenant<Thing>(make: (client: Client) => Promise<Thing>) {
  const made = new WeakMap<History, Promise<Thing>>();
  return (client: Client) => {
    if (!made.has(client.history)) made.set(client.history, make(client));
    return made.get(client.history)!;
  };
}
