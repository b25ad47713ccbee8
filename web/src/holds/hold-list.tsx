import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AccountViewProps } from '../ledger/account';
import { LedgerPage } from '../ledger/ledger-page';
import { useSession } from '../session/session';
import { choiceFilter, exactFilter } from '../ui/filter-kinds';
import { type ListDefinition, useList } from '../ui/list';
import { ExportButton, Filtered, NoRows } from '../ui/list-controls';
import { Empty } from '../ui/states';
import { inWords } from '../values/words';
import { HOLDS_PATH } from './hold';
import { HOLD_STATUSES } from './hold-badge';
import { type HoldFilters, HoldTable } from './hold-table';

const LISTING: ListDefinition<HoldFilters, 'CREATED_AT'> = {
  filters: {
    statuses: choiceFilter<HoldFilters['statuses']>('Status', [
      ['', 'All'],
      ...HOLD_STATUSES.map((status): [string, string, HoldFilters['statuses']] => [
        status.toLowerCase(),
        inWords(status),
        [status],
      ]),
    ]),
    accountCode: exactFilter('Account code', 'account'),
    externalId: exactFilter('External ID'),
  },
  sortings: {},
  usualOrder: { key: 'CREATED_AT', direction: 'DESC' },
};

export function HoldList(): ReactNode {
  const list = useList(LISTING);
  const actions = (
    <>
      <ExportButton name="holds" list={list} />
      {useSession().can('WRITER') && (
        <Link className="button primary" to="new">
          New hold
        </Link>
      )}
    </>
  );
  const empty = (
    <NoRows list={list} plural="holds">
      A hold sets funds aside, such as an order&apos;s price in a wallet, until you capture or release it.
    </NoRows>
  );
  return (
    <LedgerPage actions={actions}>
      <Filtered list={list}>
        <HoldTable filters={list.settled} empty={empty} />
      </Filtered>
    </LedgerPage>
  );
}

export function OpenHolds({ code }: AccountViewProps): ReactNode {
  return (
    <>
      <p className="muted">
        Those that would take from this account or add to it, in any currency.{' '}
        <Link to={`${HOLDS_PATH}?${new URLSearchParams({ account: code })}`}>See all its holds</Link>
      </p>
      <HoldTable filters={{ statuses: ['OPEN'], accountCode: code }} empty={<Empty title="No open holds" />} />
    </>
  );
}
