import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import { Badge, type Tone } from '../ui/states';
import { inWords } from '../values/words';

type Status = Named<'RecurringInvoiceStatus'> | Named<'RecurringPeriodStatus'>;

const TONES: Record<Status, Tone> = {
  ACTIVE: 'good',
  PAUSED: 'warning',
  ENDED: 'neutral',
  DUE: 'info',
  FAILED: 'bad',
  ISSUED: 'good',
  SKIPPED: 'neutral',
};

/** For a schedule or one of its periods. */
export function ScheduleBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status]}>{status === 'FAILED' ? 'Not issued' : inWords(status)}</Badge>;
}
