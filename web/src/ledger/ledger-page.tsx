import type { ReactNode } from 'react';
import { Page } from '../ui/page';

const TABS = [
  ['/ledger', 'Accounts'],
  ['/ledger/journal', 'Journal'],
  ['/ledger/periods', 'Periods'],
] as const;

export function LedgerPage(props: { actions: ReactNode; children: ReactNode }): ReactNode {
  return <Page title="Ledger" tabs={TABS} {...props} />;
}
