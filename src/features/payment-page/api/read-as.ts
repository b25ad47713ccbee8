import { Reader } from '../../../platform/graphql/reader';
import type { Services } from '../../../platform/services';
import { readVisit, type Visit, type Visitor } from '../visit';

/** Reads one view of the books, under the policy for customers. */
export async function readAs<Result>(
  { database, clock }: Services,
  visitor: Visitor,
  read: (reader: Reader, visit: Visit) => Result | Promise<Result>,
): Promise<Result> {
  const reader = new Reader(database, visitor, clock);
  try {
    return await read(reader, await readVisit(reader, visitor));
  } finally {
    await reader.close();
  }
}
