import type { ReactNode } from 'react';
import { Actions } from '../ui/actions';
import { DownloadButton } from '../ui/download-button';
import { SearchFilter, useSearch } from '../ui/filters';
import { Page } from '../ui/page';
import { PaymentTable } from './payment-table';
import { RecordPaymentDialog } from './record-payment';

export function PaymentList(): ReactNode {
  const actions = (
    <>
      <DownloadButton source="/exports/payments.csv" fileName="payments.csv" label="Export all" />
      <Actions
        actions={[{ name: 'new', label: 'Record payment', button: 'primary', dialog: <RecordPaymentDialog /> }]}
      />
    </>
  );
  return (
    <Page title="Payments" actions={actions}>
      <div className="filters">
        <SearchFilter label="Find by exact reference" />
      </div>
      <PaymentTable externalId={useSearch()} />
    </Page>
  );
}
