import { readVatId } from '../../../platform/values/identifiers';
import type { JsonObject } from '../../../platform/values/json';
import type { StepInput } from '../../../platform/writer/steps';
import type { CreateCustomerInput } from '../../customers/api/customer.types';
import { ALL_E_INVOICE_FORMATS } from '../../customers/e-invoice-format';
import { addressLines } from '../../customers/tidy-party';
import type { Cell, Row } from '../../spreadsheets/row';
import { currencyIn, filled, identifierIn, oneOf, taxCategoryIn, termsDaysIn, yesOrNo } from '../cells';
import type { ImportOptions } from '../importer';
import { folded } from '../spelling';
import { countryNamed, languageNamed } from './names-of-places';
import type { CustomerField } from './table';

export type CustomerInput = StepInput<CreateCustomerInput>;
type CustomerRow = Row<CustomerField>;

interface Reading extends Pick<ImportOptions, 'country'> {
  /** Whether the column `address` is a whole address, and not the street of one in parts. */
  isAddressApart: boolean;
}

/** The row's names, the best first. Stripe's customers may have only an email address. */
export function namesIn(row: CustomerRow): string[] {
  const person = `${row.text('firstName')} ${row.text('lastName')}`.trim();
  const names = [row.text('name'), row.text('otherName'), person].filter(Boolean);
  return names.length > 0 ? names : emailsIn([row.cell('email')]).slice(0, 1);
}

export function readCustomer(row: CustomerRow, name: string, reading: Reading): CustomerInput {
  const cell = (field: CustomerField): Cell | undefined => filled(row.cell(field));
  const [email, ...alsoInCell] = emailsIn([row.cell('email')]);
  const additionalEmails = [...alsoInCell, ...emailsIn(row.cells('additionalEmails'))];
  const [language, format] = [cell('language'), cell('eInvoiceFormat')];
  return {
    name,
    email,
    additionalEmails: additionalEmails.length > 0 ? additionalEmails : undefined,
    externalId: identifierIn(cell('externalId')),
    ...addressIn(row, name, reading),
    ...taxNumbersIn(cell('vatId'), cell('taxId')),
    registrationId: identifierIn(cell('registrationId')),
    electronicAddress: cell('electronicAddress')?.text,
    language: language && (languageNamed(language.text) ?? language.text),
    currency: currencyIn(cell('currency')),
    taxCategory: taxCategoryIn(cell('taxCategory')),
    paymentTermsDays: termsDaysIn(cell('paymentTermsDays')),
    buyerReference: identifierIn(cell('buyerReference')),
    eInvoiceFormat: format && oneOf(ALL_E_INVOICE_FORMATS, format),
    metadata: metadataIn(cell('metadata')),
  };
}

export function isArchivedIn(row: CustomerRow): boolean {
  const cell = filled(row.cell('archived'));
  if (!cell || cell.text === '0') return false;
  return yesOrNo(cell.text) ?? (/^\d/.test(cell.text) || cell.refuse('is neither yes, no nor a date'));
}

/** A cell may list several, each with a name before it. */
function emailsIn(cells: (Cell | undefined)[]): string[] {
  return cells.flatMap((cell) => {
    const parts = filled(cell)?.text.split(/[,;\n]/) ?? [];
    const addresses = parts.map((part) => /<([^<>]+)>$/.exec(part.trim())?.[1] ?? part.trim());
    return addresses.map((address) => address.replace(/^mailto:/i, '')).filter(Boolean);
  });
}

/** An address in parts needs a city and a country. Without either, the parts are kept as text. */
function addressIn(
  row: CustomerRow,
  name: string,
  { isAddressApart, ...options }: Reading,
): Pick<CustomerInput, 'address' | 'postalAddress'> {
  const [whole, postalCode, city, region] = (['address', 'postalCode', 'city', 'region'] as const).map(
    (field) => filled(row.cell(field))?.text,
  );
  const countryCell = filled(row.cell('country'));
  const country = countryCell
    ? (countryNamed(countryCell.text) ?? countryCell.refuse('is not a country. Write its name or its code, such as DE'))
    : options.country;

  const street = streetIn(row, name, isAddressApart ? undefined : whole);
  if (city && country) {
    const lines = [...street.slice(0, 2), street.slice(2).join(', ')].filter(Boolean);
    return { address: isAddressApart ? whole : undefined, postalAddress: { lines, postalCode, city, region, country } };
  }
  const place = [postalCode, city].filter(Boolean).join(' ');
  const parts = [...street, place, region, countryCell?.text].filter(Boolean).join('\n');
  return { address: (isAddressApart ? whole : undefined) ?? (parts || undefined) };
}

function streetIn(row: CustomerRow, name: string, firstLines = ''): string[] {
  const [first = '', ...others] = addressLines([firstLines, ...row.cells('street').map(({ text }) => text)]);
  // QuickBooks repeats the name as the first line.
  if (
    others.length > 0 &&
    /^bill ?to/i.test(row.cell('street')?.column.heading ?? '') &&
    folded(first) === folded(name)
  )
    return others;
  return [`${first} ${row.text('houseNumber')}`.trim(), ...others].filter(Boolean);
}

/** Many firms keep a national tax number under "VAT number". */
function taxNumbersIn(vat: Cell | undefined, tax: Cell | undefined): Pick<CustomerInput, 'vatId' | 'taxId'> {
  const isNational = vat && !tax && /^\p{L}?\W?\d/u.test(vat.text) && !readVatId(vat.text);
  return isNational ? { taxId: identifierIn(vat) } : { vatId: vat?.text, taxId: identifierIn(tax) };
}

function metadataIn(cell: Cell | undefined): JsonObject | undefined {
  if (!cell) return undefined;
  try {
    return JSON.parse(cell.text) as JsonObject;
  } catch {
    return cell.refuse('is not JSON');
  }
}
