import type { JsonObject } from '../../platform/values/json';
import type { Books } from '../../platform/writer/books';
import type { Snapshot } from '../../platform/writer/event.entity';
import { storeMetadata } from '../../platform/writer/metadata';
import { Account } from './account.entity';

type NewAccount = Pick<Account, 'code' | 'name' | 'type'> &
  Partial<Pick<Account, 'number' | 'role' | 'parentCode' | 'noOverdraft'>>;

export function stageAccount(books: Books, given: NewAccount & { metadata?: JsonObject | null }): Account {
  const { metadataId } = storeMetadata(books, given.metadata ?? undefined);
  const account = books.insert(Account, { ...newAccount(books.newId(Account), given), metadataId });
  books.emit('account.created', accountSnapshot(account));
  return account;
}

export function newAccount(id: string, given: NewAccount): Omit<Account, 'tenantId'> {
  const { code, name, type, number = null, role = null, parentCode = null, noOverdraft = false } = given;
  const unused = { subAccountCount: 0, metadataId: null, archivedAt: null };
  return { id, code, name, type, number, role, parentCode, noOverdraft, ...unused };
}

export function accountSnapshot({
  id,
  code,
  name,
  type,
  number,
  parentCode,
  noOverdraft,
  metadataId,
}: Account): Snapshot {
  return { id, code, name, type, number, parentCode, noOverdraft, metadata: null, ...(metadataId && { metadataId }) };
}
