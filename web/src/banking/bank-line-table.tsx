import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { amountFilter, choiceFilter, dayFilter, searchFilter } from '../ui/filter-kinds';
import { type ListDefinition, useList } from '../ui/list';
import { ExportButton, Filtered, NoRows } from '../ui/list-controls';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Loaded } from '../ui/states';
import { useIsPhone } from '../ui/use-is-phone';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import type { BankAccountProps } from './bank-account';
import { LineBadge } from './line-badge';
import { linePath } from './paths';

const BankLines = graphql(
  `
    query BankAccountLines(
      $bankAccountId: ID
      $status: BankLineStatus
      $search: String
      $bookedFrom: Date
      $bookedThrough: Date
      $minAmount: Amount
      $maxAmount: Amount
      $orderBy: BankLineOrder
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      bankLines(
        bankAccountId: $bankAccountId
        status: $status
        search: $search
        bookedFrom: $bookedFrom
        bookedThrough: $bookedThrough
        minAmount: $minAmount
        maxAmount: $maxAmount
        orderBy: $orderBy
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          id
          bookedOn
          counterparty
          text
          status
          amount {
            ...Money
          }
          duplicateOf {
            id
          }
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

type Status = Named<'BankLineStatus'>;

interface BankLineFilter {
  status?: Status;
  search?: string;
  bookedFrom?: string;
  bookedThrough?: string;
  minAmount?: string;
  maxAmount?: string;
}

const LISTING: ListDefinition<BankLineFilter, Named<'BankLineSortKey'>> = {
  filters: {
    status: choiceFilter<Status>('Status', [
      ['', 'All'],
      ['UNMATCHED', 'Unmatched', 'UNMATCHED'],
      ['MATCHED', 'Matched', 'MATCHED'],
      ['IGNORED', 'Ignored', 'IGNORED'],
    ]),
    search: searchFilter('Search by text or name'),
    bookedFrom: dayFilter('Booked from'),
    bookedThrough: dayFilter('Booked through'),
    minAmount: amountFilter('Amount at least'),
    maxAmount: amountFilter('Amount at most'),
  },
  sortings: { BOOKED_ON: ['Booked', 'past'], CREATED_AT: ['Imported', 'past'], AMOUNT: ['Amount', 'number'] },
  usualOrder: { key: 'BOOKED_ON', direction: 'DESC' },
};

export function BankLineTable({ bankAccount: { id: bankAccountId } }: BankAccountProps): ReactNode {
  const list = useList(LISTING);
  const isPhone = useIsPhone();
  const { key, direction } = list.order.current;
  const variables = { ...list.settled, bankAccountId, orderBy: list.order.current, ...usePage() };
  const query = useData(BankLines, variables, { keepPrevious: true });
  const exported = { ...list.wanted, bankAccountId, orderBy: key, direction };
  return (
    <Filtered list={list}>
      <Loaded query={query}>
        {({ bankLines }) => (
          <PagedTable
            label="Bank lines"
            noun="line"
            page={{ ...bankLines, request: [BankLines, variables] }}
            order={list.order}
            linkTo={({ id }) => linePath(bankAccountId, id)}
            empty={
              <NoRows list={list} plural="lines">
                Import a statement from your bank: camt, MT940, OFX or CSV.
              </NoRows>
            }
            columns={[
              {
                header: 'Booked',
                sortKey: 'BOOKED_ON',
                cell: ({ bookedOn }) => formatDay(bookedOn),
                detail: (line) => <LineBadge {...line} />,
              },
              { header: 'Name', kind: 'text', isMinor: true, cell: ({ counterparty }) => counterparty },
              { header: 'Text', kind: 'text', cell: ({ text }) => text, detail: ({ counterparty }) => counterparty },
              { header: 'Status', isHidden: isPhone, cell: (line) => <LineBadge {...line} /> },
              { header: 'Amount', sortKey: 'AMOUNT', kind: 'number', cell: ({ amount }) => formatMoney(amount) },
            ]}
          />
        )}
      </Loaded>
      {Boolean(query.data?.bankLines.nodes.length) && (
        <div className="buttons">
          <ExportButton name="bank-lines" label="Export these lines" list={list} parameters={exported} />
        </div>
      )}
    </Filtered>
  );
}
