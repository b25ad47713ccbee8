import { getOrCreate } from '../../../platform/values/collections';
import type { Row } from '../../spreadsheets/row';
import type { Sheet } from '../../spreadsheets/sheet';
import { quoted } from '../../spreadsheets/words';
import { keyOf } from '../imported-rows';
import { badRow, FirstMentions, type Importer, skipped } from '../importer';
import { beginsAsTotal, folded } from '../spelling';
import { bringCustomers, type CustomerItem } from './bring-customers';
import { customerKeys, isOwnId } from './directory';
import { isArchivedIn, namesIn, readCustomer } from './read-customer';
import { CUSTOMER_TABLE, type CustomerField } from './table';

/** When a report was printed, as QuickBooks writes it below one. */
const PRINTED_AT = /\b\d{4} \d\d?:\d\d\b/;

export const customerImporter: Importer<CustomerField, CustomerItem> = {
  table: CUSTOMER_TABLE,
  isDated: false,
  titleOf: (row) => namesIn(row)[0] ?? '',
  bring: bringCustomers,

  async reader(sheet, { country }) {
    const sharedNames = await findSharedNames(sheet);
    const mentions = new FirstMentions();
    const has = (field: CustomerField): boolean => sheet.columnsOf(field).length > 0;
    // Our own export has an address of each kind. Beside a city, or before "Address 2", "Address" is the street.
    const hasFirstLine = sheet.columnsOf('street').some(({ heading }) => !/[2-4]$|zusatz|compl/i.test(heading));
    const isAddressApart = hasFirstLine || !(has('street') || has('city') || has('postalCode'));

    return (row) => {
      if (isSummary(row)) return skipped('It is a total or a footer.');
      row.checkWidth();
      const [name, ...otherNames] = namesIn(row);
      if (!name) throw badRow('It has no name.');
      const input = readCustomer(row, name, { country, isAddressApart });
      const ids = [
        ...new Set([isOwnId(row.text('quittanceId')) ? row.text('quittanceId') : '', input.externalId ?? '']),
      ].filter(Boolean);
      const keys = ids.length > 0 ? ids.map(customerKeys.id) : [customerKeys.nameAndEmail(name, input.email)];
      keys.forEach((key, index) => {
        const id = ids[index];
        if (id) mentions.refuseRepeat(key, row.line, `The customer number ${quoted(id)}`);
        else mentions.refuseRepeat(key, row.line, quoted(name), 'Remove one, or give each a customer number.');
      });
      return {
        input,
        ids,
        keys,
        otherNames: otherNames.filter((other) => folded(other) !== folded(name)),
        isArchived: isArchivedIn(row),
        hasNamesakes: sharedNames.has(nameKey(name)),
      };
    };
  },
};

/** Total Fitness is a customer. */
function isSummary(row: Row<CustomerField>): boolean {
  const [first = '', ...others] = row.texts.filter(Boolean);
  const isTotal =
    beginsAsTotal(first) &&
    /^\S+(\s+\d+(\s+\p{Ll}+)?)?$/u.test(first) &&
    others.every((text) => !/\p{L}{4}/u.test(text));
  return isTotal || (others.length === 0 && PRINTED_AT.test(first));
}

async function findSharedNames(sheet: Sheet<CustomerField>): Promise<Set<string>> {
  const firstLines = new Map<string, number>();
  const shared = new Set<string>();
  for await (const row of sheet.rows()) {
    const key = nameKey(namesIn(row)[0] ?? '');
    if (getOrCreate(firstLines, key, () => row.line) !== row.line) shared.add(key);
  }
  return shared;
}

function nameKey(name: string): string {
  return keyOf('name', folded(name));
}
