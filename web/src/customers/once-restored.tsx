import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog, DialogButtons } from '../ui/dialog';

interface OnceRestoredProps {
  customer: { id: string; name: string; archivedAt: string | null; erasedAt: string | null };
  children: ReactNode;
}

/** Stands in for a dialog that bills a customer while they are archived, since the server would refuse it. */
export function OnceRestored({ customer: { id, name, archivedAt, erasedAt }, children }: OnceRestoredProps): ReactNode {
  const close = useCloseDialog();
  if (!archivedAt) return children;

  const [title, reason] = erasedAt
    ? ['This customer has been erased', 'They get no new invoices. If they have come back, add a new customer.']
    : ['First, restore the customer', `${name} is archived, and gets no new invoices.`];
  return (
    <Dialog title={title} description={reason} onClose={close}>
      <DialogButtons>
        <CloseButton />
        {!erasedAt && (
          <Link className="button primary" to={`/customers/${id}?action=restore`}>
            Go to the customer
          </Link>
        )}
      </DialogButtons>
    </Dialog>
  );
}
