import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useData } from '../api/use-data';
import { useDeclared } from '../shell/feature';
import { Actions } from '../ui/actions';
import { CurrencyFilter, useCurrency } from '../ui/currency-filter';
import { Facts } from '../ui/facts';
import { useFilter } from '../ui/filters';
import { NotFound, Page } from '../ui/page';
import { Badge, Loaded } from '../ui/states';
import { type View, Views } from '../ui/views';
import { formatMoney, isZero } from '../values/money';
import { inWords } from '../values/words';
import { type Account, AccountQuery, type AccountViewProps } from './account';
import { accountActions } from './account-dialogs';
import { Postings } from './account-postings';
import { AccountTable } from './account-table';
import { accountTitle } from './account-title';
import { accountPath, codeInPath } from './entries';
import { MetadataSection } from './metadata';

declare module '../shell/feature' {
  interface Feature {
    /** What it shows on an account's page. */
    accountViews?: View<AccountViewProps>[];
  }
}

const OWN_VIEWS = [{ name: '', label: 'Latest postings', component: Postings }];

const PARENTS_VIEWS = [
  { name: '', label: 'Sub-accounts', component: SubAccounts },
  { name: 'postings', label: 'Latest postings', component: Postings },
];

export function AccountPage(): ReactNode {
  const code = codeInPath(useParams().code ?? '');
  // The key keeps one account's figures from standing in for another's while those load.
  return <AccountWithCode key={code} code={code} />;
}

function AccountWithCode({ code }: { code: string }): ReactNode {
  return (
    <Loaded query={useData(AccountQuery, { code, currency: useCurrency() }, { keepPrevious: true })}>
      {({ account }) => (account ? <Details account={account} /> : <NotFound noun="account" />)}
    </Loaded>
  );
}

function Details({ account }: { account: Account }): ReactNode {
  const { code, type, parent, subAccountCount, noOverdraft, balance, held, available } = account;
  const [view] = useFilter('view');
  const isParent = subAccountCount > 0;
  const views = [...(isParent ? PARENTS_VIEWS : OWN_VIEWS), ...useDeclared('accountViews')];
  const showsFunds = noOverdraft || isParent || parent !== null || !isZero(held);
  return (
    <Page
      title={accountTitle(account)}
      badge={
        <>
          {noOverdraft && <Badge tone="info">No overdraft</Badge>}
          {account.archivedAt && <Badge>Archived</Badge>}
        </>
      }
      subtitle={[
        code,
        inWords(type),
        parent && `sub-account of ${parent.name}`,
        !showsFunds && `balance ${formatMoney(balance)}`,
      ]
        .filter(Boolean)
        .join(' · ')}
      parent={parent ? [accountPath(parent.code, balance.currency), accountTitle(parent)] : ['/ledger', 'Accounts']}
      actions={
        <>
          {/* A statement has the switch among its own filters. */}
          {view !== 'statement' && <CurrencyFilter />}
          <Actions actions={accountActions(account)} />
        </>
      }
    >
      {showsFunds && (
        <Facts
          layout="figures"
          facts={[
            ['Balance', formatMoney(balance)],
            ['Held', formatMoney(held)],
            ['Available', formatMoney(available)],
          ]}
        />
      )}
      <MetadataSection metadata={account.metadata} />
      <Views views={views} of={{ code, isParent, subAccountCount }} />
    </Page>
  );
}

function SubAccounts(parent: AccountViewProps): ReactNode {
  return <AccountTable parent={parent} />;
}
