import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useGivenCustomer } from '../customers/customer-choice';
import { chosenCustomer } from '../customers/customer-field';
import { Form } from '../forms/form';
import { withRows } from '../forms/rows';
import { useSession } from '../session/session';
import { NotFound, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/url-state';
import { PERCENT, toTyped } from '../values/typed-number';
import { keptDefaults, takeDefaults } from './customer-defaults';
import { DraftFields } from './draft-fields';
import { blankLine, readChanges, readDraft, valuesOf } from './draft-input';
import { InvoiceQuery } from './invoice';

const CreateDraft = graphql(
  `
    mutation CreateDraft($key: String!, $input: CreateInvoiceInput!) {
      createInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
        invoice {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

const UpdateDraft = graphql(
  `
    mutation UpdateDraft($key: String!, $input: UpdateInvoiceInput!) {
      updateInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function NewDraft(): ReactNode {
  const { tenant } = useSession();
  const navigate = useNavigate();
  const [url] = useUrlState();
  const customer = useGivenCustomer(url.customer);
  const fields = {
    ...chosenCustomer(customer),
    currency: customer?.usualCurrency ?? tenant.currency,
    ...takeDefaults({}, keptDefaults(customer, tenant.defaultPaymentTermsDays)),
    platformFeePercent: toTyped(tenant.defaultFeePercent, PERCENT),
  };
  // What was left half typed for one customer must not come back on another's new invoice.
  const formId = url.customer ? `create-invoice:${url.customer}` : 'create-invoice';
  return (
    <Page title="New invoice" parent={['/invoices', 'Invoices']}>
      <Form
        key={formId}
        id={formId}
        mutation={CreateDraft}
        title="Save a new draft"
        success="Draft saved"
        initial={withRows(fields, 'lines', [blankLine(tenant.defaultTaxPercent)])}
        toInput={readDraft}
        onDone={({ invoice }) => void navigate(`/invoices/${invoice?.id ?? ''}`, { replace: true })}
      >
        <DraftFields isNew />
      </Form>
    </Page>
  );
}

export function EditDraft(): ReactNode {
  const { id = '' } = useParams();
  const { tenant } = useSession();
  const navigate = useNavigate();
  return (
    <Loaded query={useData(InvoiceQuery, { id })}>
      {({ invoice }) =>
        invoice ? (
          <Page title="Edit draft" parent={[`/invoices/${id}`, 'Invoice']}>
            <Form
              id={`update-invoice:${id}`}
              mutation={UpdateDraft}
              title="Save the draft"
              success="Draft saved"
              isShared
              initial={valuesOf(invoice, tenant)}
              toInput={(read) => ({
                invoiceId: id,
                expectedVersion: invoice.version,
                ...readChanges(read),
              })}
              onDone={() => void navigate(`/invoices/${id}`, { replace: true })}
            >
              <DraftFields />
            </Form>
          </Page>
        ) : (
          <NotFound noun="invoice" />
        )
      }
    </Loaded>
  );
}
