import { CURRENCIES, type Currency, isCurrency } from '../../../platform/values/currency';
import { refuseFor } from '../../../platform/values/refusal';
import type { LayoutChoices } from '../../spreadsheets/layout';
import { RowError } from '../../spreadsheets/row';
import { openSheet } from '../../spreadsheets/sheet';
import type { Table } from '../../spreadsheets/table';
import { type AddRate, NO_RATE } from './euro-rates';

const TABLE: Table<'on' | 'rate'> = {
  fields: {
    on: { label: 'Date', kind: 'date', headings: ['Date, Datum, Fecha, Data'], isRequired: true },
    rate: { label: 'Rate', kind: 'number', headings: [CURRENCIES.join()], isRepeated: true },
  },
};

/** A row for each day, and a column for each currency. It refuses a file that can be read in two ways. */
export async function readEcbCsv(text: string, add: AddRate, layout?: LayoutChoices): Promise<void> {
  const sheet = await openSheet(text, TABLE, layout);
  const currencies = new Map<number, Currency>();
  for (const { number, heading } of sheet.columnsOf('rate')) {
    const code = heading.slice(0, 3).toUpperCase();
    if (isCurrency(code)) currencies.set(number, code);
  }
  if (currencies.size === 0) return;
  refuseFor(
    sheet.preview.questions.map(({ about, message }) => ({
      code: 'INVALID_INPUT',
      message,
      field: ['input', 'layout', about],
    })),
  );

  for await (const row of sheet.rows()) {
    row.checkWidth();
    const cells = row.cells('rate').filter((cell) => !NO_RATE.test(cell.text));
    if (cells.length === 0) continue;
    const on = row.cell('on')?.day();
    if (!on) throw new RowError(row.line, 'It has rates, but no date.');
    for (const cell of cells) {
      const currency = currencies.get(cell.column.number);
      if (currency) add({ currency, on, rate: cell.number() });
    }
  }
}
