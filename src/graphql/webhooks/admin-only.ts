import type { Identified, IdentifiedClass } from '../../database/entity';
import type { Reader } from '../reader';

/** `node` is open to every role, but a URL or a receiver's reply can hold a token. */
export function findForAdmin(entity: IdentifiedClass): (reader: Reader, id: string) => Promise<Identified | undefined> {
  return async (reader, id) => (reader.key.role === 'ADMIN' ? reader.find(entity, id) : undefined);
}
