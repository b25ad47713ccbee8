import type { Principal } from '../../../platform/access/principal';
import type { Transaction } from '../../../platform/database/transaction';
import { Reader } from '../../../platform/graphql/reader';
import type { Services } from '../../../platform/services';
import { readVisit, type Visit, type Visitor } from '../visit';

/** Reads one view of the books, under the policy for customers. */
export function readAs<Result>(
  services: Services,
  visitor: Visitor,
  read: (reader: Reader, visit: Visit) => Result | Promise<Result>,
): Promise<Result> {
  return withReader(services, visitor, async (reader) => read(reader, await readVisit(reader, visitor)));
}

/** It waits its turn among the tenant's queries, so one firm's visitors cannot take every connection. */
export function readInTurn<Result>(
  services: Services,
  principal: Principal,
  read: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return withReader(services, principal, async (reader) => read(await reader.transaction()));
}

async function withReader<Result>(
  { database, clock }: Services,
  principal: Principal,
  read: (reader: Reader) => Promise<Result>,
): Promise<Result> {
  const reader = new Reader(database, principal, clock);
  return read(reader).finally(() => reader.close());
}
