import type { ReactNode } from 'react';
import { graphql, OutcomeFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { NOTHING } from '../ui/amount';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded } from '../ui/states';
import { formatDay, formatInstant } from '../values/dates';
import { counted } from '../values/words';
import type { BankAccountProps } from './bank-account';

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

const Withdraw = graphql(
  `
    mutation WithdrawBankImport($key: String!, $input: WithdrawBankImportInput!) {
      withdrawBankImport(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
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
            { header: 'Actions', kind: 'actions', cell: (bankImport) => <WithdrawAction {...bankImport} /> },
          ]}
        />
      )}
    </Loaded>
  );
}

function WithdrawAction(bankImport: { id: string; added: number; withdrawnAt: string | null }): ReactNode {
  const { id, added, withdrawnAt } = bankImport;
  const dialog = (
    <FormDialog
      id={`withdraw-bank-import:${id}`}
      mutation={Withdraw}
      title="Withdraw this import"
      description={`For a file that went into the wrong account, or was read wrongly. This takes back the ${counted(added, 'line')} that it added. You can then import the file again.`}
      submit="Withdraw"
      success="Import withdrawn"
      isDangerous
      toInput={() => ({ bankImportId: id })}
    />
  );
  return (
    <Actions
      actions={[{ name: `withdraw-${id}`, label: 'Withdraw', button: 'plain', isOffered: !withdrawnAt, dialog }]}
    />
  );
}
