// For routes outside GraphQL. They wait their turn among the tenant's queries, so one tenant cannot take every connection.
import type { Principal } from '../access/principal';
import type { Transaction } from '../database/transaction';
import type { Services } from '../services';
import { Reader } from './reader';

export function readInTurn<Result>(
  services: Services,
  principal: Principal,
  read: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return withReader(services, principal, async (reader) => read(await reader.transaction()));
}

export async function withReader<Result>(
  { database, clock }: Services,
  principal: Principal,
  read: (reader: Reader) => Promise<Result>,
): Promise<Result> {
  const reader = new Reader(database, principal, clock);
  return read(reader).finally(() => reader.close());
}
