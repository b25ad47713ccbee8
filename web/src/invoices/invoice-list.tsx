import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ImportLink } from '../files/import-link';
import { useSession } from '../session/session';
import { useTabs } from '../shell/feature';
import { useList } from '../ui/list';
import { ExportButton, Filtered } from '../ui/list-controls';
import { Page } from '../ui/page';
import { useIsPhone } from '../ui/use-is-phone';
import { InvoiceTable } from './invoice-table';
import { INVOICE_LISTING } from './listing';

export function InvoiceList(): ReactNode {
  const list = useList(INVOICE_LISTING);
  // A third button would push a phone's rows two lines down.
  const isPhone = useIsPhone();
  const actions = (
    <>
      <ImportLink of="invoices" />
      <ExportButton name="invoices" list={list} />
      {!isPhone && <ExportButton name="invoice-lines" list={list} label="Export lines" />}
      <NewInvoiceLink />
    </>
  );
  return (
    <Page title="Invoices" tabs={useTabs('/invoices')} actions={actions}>
      <Filtered list={list}>
        <InvoiceTable list={list} />
      </Filtered>
    </Page>
  );
}

export function NewInvoiceLink({ customerId }: { customerId?: string }): ReactNode {
  if (!useSession().can('WRITER')) return null;
  return (
    <Link className="button primary" to={{ pathname: '/invoices/new', search: customerId && `customer=${customerId}` }}>
      New invoice
    </Link>
  );
}
