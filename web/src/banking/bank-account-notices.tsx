import type { ReactNode } from 'react';
import { Callout } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { counted } from '../values/words';
import type { BankAccountProps } from './bank-account';

export function BankAccountNotices({ bankAccount: { gaps, linesToExamine } }: BankAccountProps): ReactNode {
  return (
    <>
      {linesToExamine > 0 && (
        <Callout tone="info">Looking for certain matches: {counted(linesToExamine, 'line')} to go.</Callout>
      )}
      {gaps.map(({ from, through, missing }) => (
        <Callout key={from + through} tone="warning">
          <strong>A statement is missing.</strong> From {formatDay(from)} through {formatDay(through)}, the bank’s
          balance changed by {formatMoney(missing)} beyond the lines that are here. Import those days.
        </Callout>
      ))}
    </>
  );
}
