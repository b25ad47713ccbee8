import type { ReactNode } from 'react';
import type { Named } from '../../../api/graphql';
import type { Values } from '../../../commands/command';
import { FormDialog } from '../../../forms/form-dialog';
import type { FormReader } from '../../../forms/form-reader';
import { NumberField } from '../../../forms/number-field';
import { RowList } from '../../../forms/row-list';
import { rowNames } from '../../../forms/rows';
import { SeparateField } from '../../../forms/separate-field';
import { AccountField } from '../../../ledger/account-fields';
import { formatDay } from '../../../values/dates';
import { formatMoney } from '../../../values/money';
import { type LineProps, type MatchDialogProps, MatchLine, nameOf } from '../line';

export type Parts = Omit<Named<'MatchBankLineInput'>, 'lineId'>;

interface Props extends MatchDialogProps {
  name: string;
  title: string;
  initial?: Values;
  toParts: (read: FormReader) => Parts;
  children: ReactNode;
}

/** A form that says what a line is. Any of them may give part of it to ledger accounts, with `Splits`. */
export function MatchDialog({ line, onMatched, name, title, initial, toParts, children }: Props): ReactNode {
  return (
    <FormDialog
      id={`match-${name}:${line.id}`}
      mutation={MatchLine}
      title={title}
      description={`${formatMoney(line.amount)} on ${formatDay(line.bookedOn)}: ${nameOf(line)}`}
      submit="Match"
      success="Line matched"
      initial={initial}
      toInput={(read) => ({
        ...toParts(read),
        lineId: line.id,
        splits: readSplits(read, line.amount.currency),
        separate: read.isChecked('separate'),
      })}
      onDone={onMatched}
    >
      {children}
      <SeparateField label="This is separate from what is in the books" />
    </FormDialog>
  );
}

export function Splits({ line, minimum = 0 }: LineProps & { minimum?: number }): ReactNode {
  return (
    <RowList name="splits" noun="Ledger account" className="split" minimum={minimum} blankRow={{}}>
      {(row) => (
        <>
          <AccountField name={`${row}.accountCode`} label="Account" />
          <NumberField name={`${row}.share`} label="Amount" hint="Empty: the rest." currency={line.amount.currency} />
        </>
      )}
    </RowList>
  );
}

export function readSplits(read: FormReader, currency: string): Named<'BankSplitInput'>[] {
  return rowNames(read.values, 'splits').map((row) => ({
    accountCode: read.choice(`${row}.accountCode`),
    share: read.optionalNumber(`${row}.share`, { currency }),
  }));
}
