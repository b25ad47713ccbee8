import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import { useTabs } from '../shell/feature';
import { Actions } from '../ui/actions';
import { NOTHING } from '../ui/amount';
import { Page } from '../ui/page';
import { Badge, Empty, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { counted } from '../values/words';
import { BankAccountFields, type BankAccountProps } from './bank-account';
import { NewBankAccountDialog } from './bank-account-dialogs';
import { bankAccountPath } from './paths';

const BankAccounts = graphql(
  `
    query BankAccounts {
      bankAccounts(first: 250) {
        nodes {
          ...BankAccountFields
        }
      }
    }
  `,
  [BankAccountFields],
);

export function BankAccountList(): ReactNode {
  const query = useData(BankAccounts, {});
  const navigate = useNavigate();
  const dialog = query.data && (
    <NewBankAccountDialog
      others={query.data.bankAccounts.nodes}
      onAdded={(id) => void navigate(bankAccountPath(id), { replace: true })}
    />
  );
  const actions = <Actions actions={[{ name: 'new', label: 'New bank account', button: 'primary', dialog }]} />;
  return (
    <Page title="Banking" actions={actions} tabs={useTabs('/banking')}>
      <Loaded query={query}>
        {({ bankAccounts: { nodes } }) => (
          <Table
            label="Bank accounts"
            rows={[...nodes.filter(({ archivedAt }) => !archivedAt), ...nodes.filter(({ archivedAt }) => archivedAt)]}
            linkTo={({ id }) => bankAccountPath(id)}
            empty={
              <Empty title="No bank accounts yet">
                Add one and import its statements. Payments that name their invoices are then booked for you.
              </Empty>
            }
            columns={[
              { header: 'Account', kind: 'text', cell: ({ name }) => name },
              { header: 'Number', isMinor: true, cell: ({ number }) => number },
              {
                header: 'Imported through',
                isMinor: true,
                cell: ({ importedThrough }) => (importedThrough ? formatDay(importedThrough) : NOTHING),
              },
              { header: 'Status', kind: 'text', cell: (bankAccount) => <State bankAccount={bankAccount} /> },
              {
                header: 'Bank’s balance',
                kind: 'number',
                cell: ({ bankBalance }) => (bankBalance ? formatMoney(bankBalance) : NOTHING),
              },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}

function State({ bankAccount: { archivedAt, importedThrough, unmatchedLines, gaps } }: BankAccountProps): ReactNode {
  return (
    <>
      {archivedAt && <Badge>Archived</Badge>}{' '}
      {gaps.length > 0 && <Badge tone="bad">{counted(gaps.length, 'gap')}</Badge>}{' '}
      {unmatchedLines > 0 && <Badge tone="warning">{counted(unmatchedLines, 'line')} to match</Badge>}
      {unmatchedLines === 0 && importedThrough && <Badge tone="good">Nothing to match</Badge>}
    </>
  );
}
