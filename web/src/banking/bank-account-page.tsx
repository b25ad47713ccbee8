import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { accountPath } from '../ledger/entries';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { NotFound, Page } from '../ui/page';
import { Badge, Loaded } from '../ui/states';
import { type View, Views } from '../ui/views';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { type BankAccountProps, useBankAccount } from './bank-account';
import { bankAccountActions } from './bank-account-dialogs';
import { BankAccountNotices } from './bank-account-notices';
import { BankImportTable } from './bank-import-table';
import { BankLineTable } from './bank-line-table';
import { importPath, matchingPath } from './paths';
import { ReconciliationView } from './reconciliation';

const VIEWS: View<BankAccountProps>[] = [
  { name: '', label: 'Lines', component: BankLineTable },
  { name: 'reconciliation', label: 'Reconciliation', component: ReconciliationView },
  { name: 'imports', label: 'Imports', component: BankImportTable },
];

export function BankAccountPage(): ReactNode {
  const query = useBankAccount(useParams().id ?? '');
  return (
    <Loaded query={query}>
      {({ bankAccount }) => (bankAccount ? <Details bankAccount={bankAccount} /> : <NotFound noun="bank account" />)}
    </Loaded>
  );
}

function Details({ bankAccount }: BankAccountProps): ReactNode {
  const { can } = useSession();
  const { id, name, number, currency, account, archivedAt, importedThrough, bankBalance } = bankAccount;
  const subtitle = (
    <>
      {number && `${number} · `}
      {currency} · booked to <Link to={accountPath(account.code, currency)}>{account.name}</Link>
    </>
  );
  const actions = (
    <>
      {bankAccount.unmatchedLines > 0 && (
        <Link className="button" to={matchingPath(id)}>
          Match lines
        </Link>
      )}
      {can('WRITER') && !archivedAt && (
        <Link className="button primary" to={importPath(id)}>
          Import statement
        </Link>
      )}
      <Actions actions={bankAccountActions({ bankAccount })} />
    </>
  );
  return (
    <Page
      title={name}
      badge={archivedAt && <Badge>Archived</Badge>}
      subtitle={subtitle}
      parent={['/banking', 'Banking']}
      actions={actions}
    >
      <BankAccountNotices bankAccount={bankAccount} />
      {importedThrough && (
        <Facts
          layout="figures"
          facts={[
            ['Imported through', formatDay(importedThrough)],
            ['Bank’s balance', bankBalance && formatMoney(bankBalance)],
            ['Lines to match', bankAccount.unmatchedLines.toLocaleString()],
          ]}
        />
      )}
      <Views views={VIEWS} of={{ bankAccount }} />
    </Page>
  );
}
