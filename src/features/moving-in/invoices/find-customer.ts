import type { Transaction } from '../../../platform/database/transaction';
import type { Customer } from '../../customers/customer.entity';
import { quoted } from '../../spreadsheets/words';
import { customerKeys, Directory } from '../customers/directory';
import { badRow } from '../importer';
import { folded, plainWords } from '../spelling';

/** How a row names its customer. It has an id, a name or both. */
export interface CustomerMention {
  id?: string;
  name?: string;
  email?: string;
}

export function loadMentioned(transaction: Transaction, mentions: CustomerMention[]): Promise<Directory> {
  const names = [...new Set(mentions.flatMap(({ name }) => name ?? []))];
  return Directory.load(transaction, {
    // A column "Customer" may hold ids.
    ids: [...mentions.flatMap(({ id }) => id ?? []), ...names],
    names,
    keys: names.map(customerKeys.otherName),
  });
}

export function findCustomer(directory: Directory, { id, name, email }: CustomerMention): Customer {
  const withId = id === undefined ? undefined : directory.withId(id);
  const named = name === undefined ? [] : withName(directory, name);
  // A customer may have been renamed, but two lists may also have given one number to different firms.
  const isStranger =
    withId && name !== undefined && /^\d+$/.test(id ?? '') && name !== id && !beginAlike(name, withId.name);
  if (withId && ((named.length === 0 && !isStranger) || named.includes(withId))) return withId;
  if (withId && id !== undefined) {
    throw badRow(
      `The customer number ${quoted(id)} is that of ${quoted(withId.name)}, and not of ${quoted(name ?? '')}.`,
    );
  }

  // A number that nobody has may be one that was not imported, or one that has lost its leading zeros.
  const possible = named.filter(
    ({ externalId }) => !id || !externalId || folded(externalId) === folded(id) || folded(id) === folded(name ?? ''),
  );
  const withEmail = possible.filter((customer) => email && folded(customer.email ?? '') === folded(email));
  const [only, other] = possible.length > 1 && withEmail.length > 0 ? withEmail : possible;
  const who = [name && quoted(name), id && `with the number ${quoted(id)}`].filter(Boolean).join(' ');
  if (!only) throw badRow(`There is no customer ${who}. Import or add the customer first.`, 'NOT_FOUND');
  if (other)
    throw badRow(`Several customers are named ${who}. Add a column with the customer's number or email address.`);
  return only;
}

/** Whether either name has the other's first word, as "Lee, Jo" and "Jo Lee Ltd" do. */
function beginAlike(one: string, other: string): boolean {
  const [ofOne = [], ofOther = []] = [one, other].map((name) => plainWords(name).split(' '));
  return ofOne.includes(ofOther[0] ?? '') || ofOther.includes(ofOne[0] ?? '');
}

function withName(directory: Directory, name: string): Customer[] {
  const withId = directory.withId(name);
  const ways = [directory.named(name), withId ? [withId] : [], directory.importedAs(customerKeys.otherName(name))];
  return ways.find((customers) => customers.length > 0) ?? [];
}
