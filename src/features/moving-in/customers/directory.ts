import { laterEqualsInOrder, NO_SORTS, planWith, SORTS_AGAIN } from '../../../platform/database/planner';
import type { RowsBy, Transaction } from '../../../platform/database/transaction';
import { groupBy, pluck } from '../../../platform/values/collections';
import { Customer } from '../../customers/customer.entity';
import type { ImportedRow } from '../imported-row.entity';
import { findImportedRows, type ImportedRows, keyOf } from '../imported-rows';
import { folded, withPlainMarks } from '../spelling';

/** More of one name are not told apart by looking at each. It keeps a file of namesakes from taking the square of the time. */
const MAX_NAMESAKES = 20;

const IDS_BY_NAME = `
  SELECT found.id FROM unnest($2::text[]) AS wanted, LATERAL (
    SELECT id FROM customers WHERE tenant_id = $1 AND name_order >= '' AND ${laterEqualsInOrder('name_order', 'wanted')}
    ORDER BY name_order, id LIMIT ${MAX_NAMESAKES}
  ) AS found`;

export const customerKeys = {
  /** An id that the customer had in another system. */
  id: (id: string): string => keyOf('customer id', id),
  /** For a row without any id. */
  nameAndEmail: (name: string, email = ''): string => keyOf('customer name and email', folded(name), folded(email)),
  /** The person's name of a row that also has a company's. The other system's invoices may use either. */
  otherName: (name: string): string => keyOf('customer other name', folded(name)),
};

interface Wanted {
  ids: string[];
  names: string[];
  /** Of imported rows, beside those of the ids. */
  keys: string[];
}

/** The customers that some rows of a file may mean. */
export class Directory {
  private constructor(
    private readonly byId: RowsBy<Customer>,
    private readonly byExternalId: RowsBy<Customer>,
    private readonly byName: Map<string, Customer[]>,
    private readonly imported: ImportedRows,
  ) {}

  static async load(transaction: Transaction, { ids, names, keys }: Wanted): Promise<Directory> {
    const [byExternalId, imported, namedIds] = await Promise.all([
      transaction.findEach(Customer, 'externalId', ids),
      findImportedRows(transaction, [...[...new Set(ids)].map(customerKeys.id), ...keys]),
      findIdsByName(transaction, names),
    ]);
    const linkedIds = pluck([...imported.values()].flat(), 'recordId');
    const ownIds = ids.filter(isOwnId);
    const byId = await transaction.findEach(Customer, 'id', [...ownIds, ...namedIds, ...linkedIds]);
    const byName = groupBy([...byId.values()], ({ name }) => folded(name));
    return new Directory(byId, byExternalId, byName, imported);
  }

  /** By its id here, its external id, or an id under which it was imported. */
  withId(id: string): Customer | undefined {
    return this.byId.get(id) ?? this.byExternalId.get(id) ?? this.importedAs(customerKeys.id(id))[0];
  }

  named(name: string): Customer[] {
    return this.byName.get(folded(name)) ?? [];
  }

  importedAs(key: string): Customer[] {
    return this.rowsOf(key).flatMap(({ recordId }) => this.byId.get(recordId) ?? []);
  }

  rowsOf(key: string): ImportedRow[] {
    return this.imported.get(key) ?? [];
  }
}

/** Whether Quittance gave it, here or in other books. */
export function isOwnId(id: string): boolean {
  return /^cus_[0-9a-z]{18}$/.test(id);
}

async function findIdsByName(transaction: Transaction, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  // The index ignores letter case and accents, but not these.
  const spellings = new Set(
    names.flatMap((name) => [name, withPlainMarks(name), name.replaceAll("'", '’').replaceAll(' - ', ' – ')]),
  );
  const orders = await transaction.query<{ order: string }>(
    'SELECT DISTINCT name_order_of(name) AS "order" FROM unnest($1::text[]) AS name',
    [[...spellings]],
  );
  const [, found] = await Promise.all([
    planWith(transaction, NO_SORTS),
    transaction.query<{ id: string }>(IDS_BY_NAME, [transaction.tenantId, pluck(orders, 'order')]),
    planWith(transaction, SORTS_AGAIN),
  ]);
  return pluck(found, 'id');
}
