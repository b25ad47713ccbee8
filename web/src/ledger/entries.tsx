import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named } from '../api/graphql';
import { type Column, Table } from '../ui/table';
import { add, formatMoney, type Money, zero } from '../values/money';
import { ReversalFields } from './reversed-mark';

export const TransactionFields = graphql(
  `
    fragment Transaction on LedgerTransaction {
      ...Reversal
      id
      description
      effectiveOn
      recordedAt
      entries {
        id
        direction
        amount {
          ...Money
        }
        account {
          code
          name
          parent {
            code
          }
        }
      }
    }
  `,
  [MoneyFields, ReversalFields],
);

export const SIDE_COLUMNS: Column<{ direction: Named<'Direction'>; amount: Money }>[] = [
  { header: 'Debit', kind: 'number', cell: ({ direction, amount }) => direction === 'DEBIT' && formatMoney(amount) },
  { header: 'Credit', kind: 'number', cell: ({ direction, amount }) => direction === 'CREDIT' && formatMoney(amount) },
];

/** A browser resolves the steps `.` and `..` however they are encoded, so they get a mark that no code has. */
export function accountPage(code: string): string {
  return `/ledger/accounts/${encodeURIComponent(code).replace(/^\.\.?$/, '~$&')}`;
}

export function codeInPath(step: string): string {
  return step.replace(/^~/, '');
}

export function accountPath(code: string, currency: string): string {
  return `${accountPage(code)}?currency=${currency}`;
}

export function Entries({
  label,
  entries,
}: {
  label: string;
  entries: Omit<ResultOf<typeof TransactionFields>['entries'][number], 'id'>[];
}): ReactNode {
  return (
    <div className="entries">
      <Table
        label={label}
        rows={entries}
        linkTo={({ account, amount }) => accountPath(account.code, amount.currency)}
        columns={[
          {
            header: 'Account',
            kind: 'text',
            cell: ({ account }) => (
              <>
                {account.name} {/* Many wallets may have one name. */}
                {account.parent && <span className="note">{account.code}</span>}
              </>
            ),
          },
          ...SIDE_COLUMNS,
        ]}
      />
    </div>
  );
}

export function debitsByCurrency(entries: { direction: Named<'Direction'>; amount: Money }[]): Money[] {
  const sums = new Map<string, Money>();
  for (const { direction, amount } of entries) {
    if (direction === 'DEBIT')
      sums.set(amount.currency, add(sums.get(amount.currency) ?? zero(amount.currency), amount));
  }
  return [...sums.values()];
}
