import { type Decimal, parseDecimal } from '../../../platform/values/decimal';
import { isDay } from '../../spreadsheets/days';
import type { Cell, Row } from '../../spreadsheets/row';
import { quoted } from '../../spreadsheets/words';
import { filled, identifierIn, statedCurrency, taxCategoryIn, termsDaysIn } from '../cells';
import { keyOf } from '../imported-rows';
import { badRow, FirstMentions, type Importer, isVerdict, skipped, type Verdict } from '../importer';
import { beginsAsTotal, folded } from '../spelling';
import { AMOUNT_FIELDS, amountOwed } from './amount-owed';
import { bringInvoices, type OpenItem } from './bring-invoices';
import { documentKindIn, standingIn } from './standing';
import { INVOICE_TABLE, type InvoiceField } from './table';

type InvoiceRow = Row<InvoiceField>;

export const invoiceImporter: Importer<InvoiceField, OpenItem> = {
  table: INVOICE_TABLE,
  isDated: true,
  titleOf: (row) => row.text('number') || (row.texts.find(Boolean) ?? ''),
  bring: bringInvoices,

  notesOn(sheet) {
    const lacks = (...fields: InvoiceField[]): boolean => fields.every((field) => sheet.columnsOf(field).length === 0);
    return [
      ...(lacks('amountDue', 'amountPaid', 'paidOn', 'status')
        ? ['No column says what was paid, so all of each total is taken as due.']
        : []),
      ...(lacks('dueOn', 'paymentTermsDays')
        ? ["No column has the due date, so the customer's terms or your own give it."]
        : []),
    ];
  },

  reader(sheet, options) {
    const has = (field: InvoiceField): boolean => sheet.columnsOf(field).length > 0;
    const isGrouped = !has('customer') && !has('customerId');
    const mentions = new FirstMentions();
    const withLines = new Set<string>();
    // A customer's jobs are groups within its own.
    const headings: string[] = [];

    function read(row: InvoiceRow): OpenItem | Verdict {
      const [first = '', second] = row.texts.filter(Boolean);
      const isDated = /\d/.test(row.text('issuedOn')) && !beginsAsTotal(row.text('issuedOn'));
      // Total Fitness is a customer.
      const isHeading =
        isGrouped && second === undefined && beginsAsTotal(first) && !first.endsWith(headings.at(-1) ?? ' ');
      if (!isDated && !isHeading && isTotal(row, first)) {
        headings.pop();
        return skipped('It is a total.');
      }
      if (second === undefined && isWholeRow(first)) throw badRow('It has another separator than the other rows.');
      if (second === undefined && (isGrouped || !/^[^\s\d]*\d\S*$/.test(first))) {
        if (isGrouped) headings.push(first);
        return skipped('It is a heading or a footer.');
      }
      row.checkWidth();
      if (documentKindIn(row.text('type')) === 'no sale')
        return skipped(`It is no sale, but ${quoted(row.text('type'))}.`);
      if (standingIn(row.text('status')) === 'not owed') return skipped(`Its status is ${quoted(row.text('status'))}.`);

      const stated = statedCurrency(
        row.cell('currency'),
        AMOUNT_FIELDS.map((field) => row.cell(field)),
      );
      const currency = stated ?? options.currency ?? options.usualCurrency;
      const amount = amountOwed(row, currency, has);
      const number = identifierIn(filled(row.cell('number')));
      if (amount === 0n) return { number, amount };
      const issuedOn = row.cell('issuedOn')?.day();
      if (!issuedOn) throw badRow('It has no invoice date.');
      if (!number && amount > 0n) throw badRow('It has no invoice number.');
      const dueOn = filled(row.cell('dueOn'))?.day();
      const customer = {
        id: identifierIn(filled(row.cell('customerId'))),
        name: (isGrouped ? headings.at(-1) : row.text('customer')) || undefined,
        email: row.cell('email')?.text,
      };
      if (!customer.id && !customer.name) throw badRow('It names no customer.');
      return {
        number,
        amount,
        owed: {
          customer,
          currency,
          isCurrencyAssumed: !stated && !options.currency,
          issuedOn,
          dueOn,
          termsDays: dueOn || amount < 0n ? undefined : termsDaysIn(filled(row.cell('paymentTermsDays'))),
          details: {
            externalId: identifierIn(filled(row.cell('externalId'))),
            taxPercent: percentIn(filled(row.cell('taxPercent'))),
            taxCategory: taxCategoryIn(filled(row.cell('taxCategory'))),
            buyerReference: identifierIn(filled(row.cell('buyerReference'))),
            purchaseOrder: identifierIn(filled(row.cell('purchaseOrder'))),
          },
        },
      };
    }

    return (row) => {
      const item = read(row);
      if (isVerdict(item) || !item.owed) return item;
      const { number, amount, owed } = item;
      const customer = owed.customer.id ?? folded(owed.customer.name ?? '');
      const content = keyOf('row', number, customer, String(amount), owed.currency, owed.issuedOn);
      if (has('lineAmount') && withLines.has(content)) return skipped('It is another line of a document above.');
      if (has('lineAmount')) withLines.add(content);

      // Payments carry their payers' numbers, which need not differ.
      const key = number === undefined ? content : keyOf('number', folded(number), amount < 0n && customer);
      mentions.refuseRepeat(key, row.line, number === undefined ? 'This credit' : `The number ${quoted(number)}`);
      const { externalId } = owed.details;
      if (externalId) mentions.refuseRepeat(keyOf('id', externalId), row.line, `The external id ${quoted(externalId)}`);
      return item;
    };
  },
};

function isWholeRow(cell: string): boolean {
  const parts = cell.split(/[,;\t|]/);
  return parts.length > 3 && parts.some((part) => isDay(part.trim()));
}

/** For a row without a date. A total may have no label at all. */
function isTotal(row: InvoiceRow, first: string): boolean {
  // Xero's ageing report ends with it.
  if (/^percentage of total$/i.test(first)) return true;
  const number = row.text('number');
  if (number && !beginsAsTotal(number)) return false;
  const isOnlyAmounts =
    AMOUNT_FIELDS.some((field) => row.text(field)) && !row.text('customer') && !row.text('customerId');
  return isOnlyAmounts || beginsAsTotal(first);
}

function percentIn(cell: Cell | undefined): Decimal | undefined {
  if (!cell) return undefined;
  const [, digits, sign] = /^(\d{1,3}(?:[.,]\d{1,8})?)\s*(%?)$/.exec(cell.text) ?? [];
  const percent = digits ? parseDecimal(digits.replace(',', '.')) : cell.refuse('is not a rate, such as 19 or 19%');
  // A spreadsheet keeps 19% as 0.19.
  return sign || !percent.startsWith('0.')
    ? percent
    : cell.refuse('may be a fraction or a percentage. Write it with a % sign');
}
