import { Check, Copy, ExternalLink } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { FormDialog } from '../forms/form-dialog';
import type { InvoiceProps } from '../invoices/invoice';
import { Actions } from '../ui/actions';
import { Section } from '../ui/page';

const ReplaceLink = graphql(
  `
    mutation ReplaceLink($key: String!, $input: ReplacePaymentPageUrlInput!) {
      replacePaymentPageUrl(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function LinkSection({ invoice }: InvoiceProps): ReactNode {
  const url = invoice.paymentPageUrl;
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  if (url === null) return null;

  const copy = async (): Promise<void> => {
    // Without TLS there is no clipboard, and the link is left selected for the user to copy.
    field.current?.select();
    await navigator.clipboard.writeText(url);
    setCopied(url);
  };
  const actions = (
    <>
      <button type="button" className="button" onClick={() => void copy().catch(() => undefined)}>
        {copied === url ? <Check /> : <Copy />} {copied === url ? 'Copied' : 'Copy link'}
      </button>
      <a className="button" href={url} target="_blank" rel="noreferrer">
        <ExternalLink /> Open page
      </a>
      <Actions
        actions={[
          { name: 'replace-link', label: 'Replace link', button: 'plain', dialog: <ReplaceDialog invoice={invoice} /> },
        ]}
      />
    </>
  );
  return (
    <Section title="Customer’s page" actions={actions}>
      <input
        ref={field}
        className="secret"
        readOnly
        aria-label="Link to the page"
        value={url}
        onFocus={({ target }) => target.select()}
      />
      <p className="muted">Whoever has this link can see and pay this invoice, and no other.</p>
    </Section>
  );
}

function ReplaceDialog({ invoice }: InvoiceProps): ReactNode {
  return (
    <FormDialog
      id={`replace-link:${invoice.id}`}
      mutation={ReplaceLink}
      title="Replace link"
      description="The present link stops working at once, also in the emails and PDFs that have gone out. To give the customer the new one, email the invoice again."
      submit="Replace"
      success="Link replaced"
      isDangerous
      toInput={() => ({ invoiceId: invoice.id })}
    />
  );
}
