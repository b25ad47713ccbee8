import type { Transaction } from '../../../platform/database/transaction';
import { pluck } from '../../../platform/values/collections';
import type { Books } from '../../../platform/writer/books';
import { setArchived } from '../../customers/archive';
import { createCustomer } from '../../customers/create-customer';
import type { Customer } from '../../customers/customer.entity';
import { findImportedRows, keyOf, remember } from '../imported-rows';
import { badRow, type Brought, orBad, type Verdict } from '../importer';
import { folded } from '../spelling';
import { loadRowSteps } from '../steps';
import { differences } from './differences';
import { customerKeys, Directory } from './directory';
import type { CustomerInput } from './read-customer';

export interface CustomerItem {
  input: CustomerInput;
  /** Those that it had in the other system. */
  ids: string[];
  /** Of its imported rows: one for each id, or else one for its name and email address. */
  keys: string[];
  otherNames: string[];
  isArchived: boolean;
  /** Whether another row of the file has its name. */
  hasNamesakes: boolean;
}

export async function bringCustomers(books: Books, items: CustomerItem[]): Promise<Brought> {
  const inputs = pluck(items, 'input');
  const [directory, creating] = await Promise.all([
    Directory.load(books.transaction, {
      ids: items.flatMap(({ ids }) => ids),
      names: pluck(inputs, 'name'),
      keys: items.flatMap(({ keys }) => keys),
    }),
    loadRowSteps(books, createCustomer, inputs),
  ]);
  const withIds = await findThoseWithIds(
    books.transaction,
    inputs.flatMap(({ name }) => directory.named(name)),
  );

  function bring(item: CustomerItem): Verdict {
    const { input, isArchived } = item;
    creating.check(input);
    const stored = findStored(item, directory, withIds);
    const verdict = stored ? compare(item, stored, directory) : { outcome: 'NEW' as const };
    const customer = stored ?? creating.run(input).customer;
    if (!stored && isArchived) setArchived(books, customer, true);

    for (const key of item.keys)
      if (!directory.importedAs(key).includes(customer)) remember(books, key, customer, digestOf(item));
    if (item.ids.length > 0 && customer.externalId === null && !withIds.has(customer))
      remember(books, hasIdKey(customer), customer);
    if (item.ids.length > 0) withIds.add(customer);
    if (!stored) for (const key of new Set(item.otherNames.map(customerKeys.otherName))) remember(books, key, customer);
    return { ...verdict, details: describe(input) };
  }
  return { verdicts: items.map((item) => orBad(() => bring(item))) };
}

/** The customer that the row means: by an id, by an earlier import, or by name. */
function findStored(item: CustomerItem, directory: Directory, withIds: Set<Customer>): Customer | undefined {
  const { input, ids, keys, isArchived, hasNamesakes } = item;
  const [known] = [
    ...ids.flatMap((id) => directory.withId(id) ?? []),
    ...keys.flatMap((key) => directory.importedAs(key)),
  ];
  if (known) return known;

  const isSame = (one?: string | null, other?: string | null): boolean => folded(one ?? '') === folded(other ?? '');
  const candidates = directory.named(input.name).filter((customer) => {
    // Two ids mean two customers, unless a spreadsheet has dropped the leading zeros of one.
    if (ids.length > 0 && withIds.has(customer)) return ids.some((id) => isSame(id, customer.externalId));
    return !hasNamesakes || isSame(input.email, customer.email);
  });
  return candidates.find((customer) => differences(input, isArchived, customer).length === 0) ?? candidates[0];
}

function compare(item: CustomerItem, stored: Customer, directory: Directory): Verdict {
  if (stored.erasedAt) {
    return { outcome: 'KNOWN', message: 'This customer has been erased. If they have come back, add them by hand.' };
  }
  const differing = differences(item.input, item.isArchived, stored).join('. ');
  if (!differing) return { outcome: 'KNOWN' };
  if (item.keys.some((key) => pluck(directory.rowsOf(key), 'digest').includes(digestOf(item)))) {
    return { outcome: 'KNOWN', message: `It was imported before, and has been edited here since. ${differing}.` };
  }
  const advice = item.ids.length > 0 ? '' : ' If it is another customer, give it a customer number.';
  const message = `This customer exists with other details, and an import changes none. ${differing}.${advice}`;
  throw badRow(message, 'DUPLICATE', stored.id);
}

async function findThoseWithIds(transaction: Transaction, customers: Customer[]): Promise<Set<Customer>> {
  const unique = [...new Set(customers)];
  const marks = await findImportedRows(
    transaction,
    unique.filter(({ externalId }) => externalId === null).map(hasIdKey),
  );
  return new Set(unique.filter((customer) => customer.externalId !== null || marks.has(hasIdKey(customer))));
}

/** Marks a customer without an external id that was imported under the id of other books. */
function hasIdKey({ id }: Customer): string {
  return keyOf('customer has an id', id);
}

function digestOf({ input, isArchived }: CustomerItem): string {
  return keyOf('customer', input, isArchived);
}

function describe(input: CustomerInput): string {
  const { externalId, email, additionalEmails = [], postalAddress, address, vatId, taxId, paymentTermsDays } = input;
  const { lines = [], postalCode, city, country } = postalAddress ?? {};
  const place = postalAddress
    ? [...lines, postalCode, city, country].filter(Boolean).join(', ')
    : address?.replaceAll('\n', ', ');
  const terms = typeof paymentTermsDays === 'number' && `${paymentTermsDays} days`;
  return [externalId, email, ...additionalEmails, place, vatId, taxId, terms].filter(Boolean).join(' · ');
}
