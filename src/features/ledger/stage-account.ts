import type { Books } from '../../platform/writer/books';
import type { Snapshot } from '../../platform/writer/event.entity';
import { Account } from './account.entity';

type NewAccount = Pick<Account, 'code' | 'name' | 'type'> & Partial<Pick<Account, 'number' | 'role'>>;

export function stageAccount(books: Books, { code, name, type, number = null, role = null }: NewAccount): Account {
  const account = books.insert(Account, { id: books.newId(Account), code, name, type, number, role });
  books.emit('account.created', accountSnapshot(account));
  return account;
}

export function accountSnapshot({ id, code, name, type, number }: Account): Snapshot {
  return { id, code, name, type, number };
}
