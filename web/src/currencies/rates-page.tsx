import { type ReactNode, useState } from 'react';
import { LedgerPage } from '../ledger/ledger-page';
import { Actions } from '../ui/actions';
import { useUrlState } from '../ui/url-state';
import { DailyFetch } from './daily-fetch';
import { ImportDialog, type ImportResult, ImportSummary } from './import-dialog';
import { RateChanges } from './rate-changes';
import { RateDialog, RemoveRatesDialog } from './rate-dialogs';
import { RatesOfCurrency, RatesOnDay } from './rate-tables';

/** A link may name the `currency` and the day, `on`, that a report lacks a rate for. */
export function RatesPage(): ReactNode {
  const [{ currency, on }] = useUrlState();
  const [imported, setImported] = useState<ImportResult>();
  const actions = (
    <Actions
      actions={[
        { name: 'import', label: 'Import', button: 'plain', dialog: <ImportDialog onImported={setImported} /> },
        { name: 'add', label: 'Add a rate', button: 'primary', dialog: <RateDialog currency={currency} on={on} /> },
        { name: 'remove', label: 'Remove rates', dialog: <RemoveRatesDialog currency={currency} /> },
      ]}
    />
  );
  return (
    <LedgerPage actions={actions}>
      {imported && <ImportSummary {...imported} />}
      {currency ? <RatesOfCurrency currency={currency} wantedOn={on} /> : <RatesOnDay />}
      <DailyFetch />
      <RateChanges />
    </LedgerPage>
  );
}
