import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { exportedList } from '../../platform/exports/listed-records';
import { pluck, present } from '../../platform/values/collections';
import type { CsvStyle } from '../../platform/values/csv-style';
import { money } from '../../platform/values/money';
import { BANK_LINE_SORT_KEYS, BankLineFilter } from './api/bank-line-list.inputs';
import { BankAccount } from './bank-account.entity';
import { bankLineListing, type BankLineSortKey, selectBankLines } from './bank-line-list';
import { BankLine } from './bank-line.entity';

const COLUMNS: Columns<BankLine & { bankAccountName: string }> = {
  id: (row) => row.id,
  bank_account_id: (row) => row.bankAccountId,
  bank_account_name: (row) => row.bankAccountName,
  booked_on: (row) => row.bookedOn,
  value_on: (row) => row.valueOn,
  currency: (row) => row.currency,
  amount: (row) => money(row.amount, row.currency),
  counterparty: (row) => row.counterparty,
  counterparty_account: (row) => row.counterpartyAccount,
  text: (row) => row.text,
  bank_reference: (row) => row.bankReference,
  end_to_end_id: (row) => row.endToEndId,
  status: (row) => row.status,
  duplicate_of_id: (row) => row.duplicateOfId,
  import_id: (row) => row.importId,
};

export const BANK_LINES_CSV: Export = {
  name: 'bank-lines.csv',
  mediaType: 'text/csv',
  entity: BankLine,
  noun: 'bank lines',
  pagesById: true,
  list: exportedList({
    filter: BankLineFilter,
    datedBy: 'bookedOn',
    sortKeys: Object.keys(BANK_LINE_SORT_KEYS) as BankLineSortKey[],
    listing: bankLineListing,
    select: selectBankLines,
  }),
  write,
};

function write(extract: Extract, style: CsvStyle): AsyncGenerator<string> {
  const pages = extract.records(BankLine, 'bookedOn', async (transaction, rows) => {
    // As in the list, withdrawn lines come only when they are asked for.
    const lines = extract.options.choice ? rows : rows.filter(({ status }) => status !== 'WITHDRAWN');
    const accounts = await transaction.findEach(BankAccount, 'id', pluck(lines, 'bankAccountId'));
    return lines.map((line) =>
      Object.assign(line, { bankAccountName: present(accounts.get(line.bankAccountId)).name }),
    );
  });
  return csv(style, COLUMNS, pages);
}
