import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import { Badge, type Tone } from '../ui/states';
import { inWords } from '../values/words';

const TONES: Record<Named<'InvoiceStatus'>, Tone> = {
  DRAFT: 'neutral',
  SENT: 'info',
  OVERDUE: 'bad',
  PAID: 'good',
  CREDITED: 'neutral',
  WRITTEN_OFF: 'warning',
  CANCELLED: 'neutral',
};

export const INVOICE_STATUSES = Object.keys(TONES) as Named<'InvoiceStatus'>[];

export function StatusBadge({ status }: { status: Named<'InvoiceStatus'> }): ReactNode {
  return <Badge tone={TONES[status]}>{inWords(status)}</Badge>;
}
