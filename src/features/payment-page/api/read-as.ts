import type { Reader } from '../../../platform/graphql/reader';
import { withReader } from '../../../platform/graphql/with-reader';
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
