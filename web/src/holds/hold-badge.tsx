import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import { Badge, type Tone } from '../ui/states';
import { inWords } from '../values/words';

const TONES: Record<Named<'HoldStatus'>, Tone> = {
  OPEN: 'info',
  CAPTURED: 'good',
  RELEASED: 'neutral',
  EXPIRED: 'warning',
};

export const HOLD_STATUSES = Object.keys(TONES) as Named<'HoldStatus'>[];

export function HoldBadge({ status }: { status: Named<'HoldStatus'> }): ReactNode {
  return <Badge tone={TONES[status]}>{inWords(status)}</Badge>;
}
