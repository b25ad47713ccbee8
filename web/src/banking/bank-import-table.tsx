import type { ReactNode } from 'react';
import { graphql, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { NOTHING } from '../ui/amount';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded } from '../ui/states';
import { formatDay, formatInstant } from '../values/dates';
import type { BankAccountProps } from './bank-account';
import { BankImportActions } from './bank-import-actions';

const BankImports = graphql(
  `
    query BankImports($bankAccountId: ID, $first: Int, $after: String, $last: Int, $before: String) {
      bankImports(bankAccountId: $bankAccountId, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          fileName
          firstDay
          lastDay
          added
          known
          createdAt
          withdrawnAt
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [PageFields],
);

export function BankImportTable({ bankAccount: { id: bankAccountId } }: BankAccountProps): ReactNode {
  return (
    <Loaded query={useData(BankImports, { bankAccountId, ...usePage() }, { keepPrevious: true })}>
      {({ bankImports }) => (
        <PagedTable
          label="Imports"
          noun="import"
          page={bankImports}
          empty={<Empty title="Nothing has been imported yet" />}
          columns={[
            {
              header: 'File',
              kind: 'text',
              cell: ({ fileName, withdrawnAt }) => (
                <>
                  {fileName ?? 'Unnamed'} {withdrawnAt && <Badge>Withdrawn</Badge>}
                </>
              ),
              detail: ({ createdAt }) => formatInstant(createdAt),
            },
            { header: 'Imported', isMinor: true, cell: ({ createdAt }) => formatInstant(createdAt) },
            {
              header: 'Days',
              isMinor: true,
              cell: ({ firstDay, lastDay }) =>
                firstDay && lastDay ? `${formatDay(firstDay)} – ${formatDay(lastDay)}` : NOTHING,
            },
            { header: 'New lines', kind: 'number', cell: ({ added }) => added.toLocaleString() },
            { header: 'Known', kind: 'number', isMinor: true, cell: ({ known }) => known.toLocaleString() },
            { header: 'Actions', kind: 'actions', cell: (bankImport) => <BankImportActions {...bankImport} /> },
          ]}
        />
      )}
    </Loaded>
  );
}
