import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import { useHasOwnName } from '../invoices/firm-name';
import { type Role, useSession } from '../session/session';
import { Section } from '../ui/page';
import { NameForm } from './name-form';

const Progress = graphql(`
  query Progress {
    tenant {
      address
      postalAddress {
        country
      }
      paymentInstructions
      bankDetails {
        iban
      }
    }
    customers(first: 1) {
      nodes {
        id
      }
    }
    drafts: invoices(filter: { statuses: [DRAFT] }, first: 1) {
      nodes {
        id
      }
    }
    open: invoices(filter: { statuses: [SENT, OVERDUE] }, first: 1) {
      nodes {
        id
      }
    }
    paid: invoices(filter: { statuses: [PAID] }, first: 1) {
      nodes {
        id
      }
    }
  }
`);

interface Step {
  title: string;
  reason: string;
  isDone: boolean;
  role: Role;
  /** How to do it. Left out while an earlier step must come first. */
  means?: ReactNode;
}

/** Leads a new firm to its first paid invoice. A firm that has no name of its own cannot put it away. */
export function FirstSteps(): ReactNode {
  const { tenant, can } = useSession();
  const hasOwnName = useHasOwnName();
  const storageKey = `quittance.first-steps-hidden.${tenant.id}`;
  const [isHidden, setIsHidden] = useState(() => localStorage.getItem(storageKey) !== null);
  const isWanted = can('WRITER') && !(isHidden && hasOwnName);
  const { data } = useData(Progress, isWanted ? {} : null);
  if (!isWanted || !data) return null;

  const [customer, draft, open, paid] = [data.customers, data.drafts, data.open, data.paid].map(
    ({ nodes }) => nodes[0],
  );
  if (paid && hasOwnName) return null;

  const { address, postalAddress, paymentInstructions, bankDetails } = data.tenant;
  const steps: Step[] = [
    {
      title: 'Name your firm',
      reason: 'The name heads every invoice and email. Nothing can be sent from here without it.',
      isDone: hasOwnName,
      role: 'ADMIN',
      means: <NameForm />,
    },
    {
      title: 'Add your address and how to pay',
      reason: 'An invoice keeps the details that it was sent with, so enter them and your tax number first.',
      isDone: Boolean((postalAddress ?? address) && (bankDetails ?? paymentInstructions)),
      role: 'ADMIN',
      means: linkTo('/settings', 'Open the settings'),
    },
    {
      title: 'Add a customer',
      reason: 'A name will do. With an email address, invoices can be emailed.',
      isDone: Boolean(customer),
      role: 'WRITER',
      means: linkTo('/customers?action=new', 'Add a customer'),
    },
    {
      title: 'Send an invoice',
      reason: 'It begins as a draft. Sending gives it a number and posts it to the ledger.',
      isDone: Boolean(open ?? paid),
      role: 'WRITER',
      means: draft
        ? linkTo(`/invoices/${draft.id}`, 'Open your draft')
        : customer && linkTo(`/invoices/new?customer=${customer.id}`, 'Write an invoice'),
    },
    {
      title: 'Record its payment',
      reason: 'When the money arrives, mark the invoice as paid.',
      isDone: Boolean(paid),
      role: 'WRITER',
      means: open && linkTo(`/invoices/${open.id}`, 'Open the invoice'),
    },
  ];

  function hide(): void {
    localStorage.setItem(storageKey, 'yes');
    setIsHidden(true);
  }

  const actions = (
    <>
      <span className="muted">
        {steps.filter(({ isDone }) => isDone).length} of {steps.length} done
      </span>
      {hasOwnName && (
        <button type="button" className="button" aria-label="Hide the first steps" onClick={hide}>
          Hide
        </button>
      )}
    </>
  );
  const next = steps.find(({ isDone, role }) => !isDone && can(role));
  return (
    <Section title="First steps" isCard actions={actions}>
      <ol className="first-steps">
        {steps.map((step, index) => (
          <StepItem key={step.title} step={step} number={index + 1} isNext={step === next} />
        ))}
      </ol>
      <p className="muted">
        Already have customers and open invoices? <Link to="/settings/moving-in">Move in from another system</Link>
      </p>
    </Section>
  );
}

function StepItem({ step, number, isNext }: { step: Step; number: number; isNext: boolean }): ReactNode {
  const { title, reason, isDone, role, means } = step;
  const isAllowed = useSession().can(role);
  return (
    <li data-done={isDone} aria-current={isNext && 'step'}>
      <span className="step-mark">{isDone ? <Check role="img" aria-label="Done" /> : number}</span>
      <div>
        <strong>{title}</strong>
        {!isDone && <p className="muted">{reason}</p>}
      </div>
      {!isDone && (isAllowed ? means : <p className="muted">An admin can do this.</p>)}
    </li>
  );
}

function linkTo(path: string, label: string): ReactNode {
  return (
    <Link className="button" to={path}>
      {label}
    </Link>
  );
}
