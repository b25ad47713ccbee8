import type { ReactNode } from 'react';
import { addDays, formatDay } from '../values/dates';
import { EventHistory } from './event-history';

interface PeriodData {
  closedThrough: string | null;
  reason?: string;
}

export function PeriodHistory(): ReactNode {
  return (
    <EventHistory
      types={['period.closed', 'period.reopened']}
      label="Closings and reopenings"
      empty="No period has been closed yet"
      describe={({ type, data }) => <Change type={type} {...(data as PeriodData)} />}
    />
  );
}

function Change({ type, closedThrough, reason }: PeriodData & { type: string }): ReactNode {
  const reopened = closedThrough ? `Reopened from ${formatDay(addDays(closedThrough, 1))}` : 'Reopened every period';
  return (
    <>
      {type === 'period.closed' && closedThrough ? `Closed through ${formatDay(closedThrough)}` : reopened}
      <div className="muted">{reason}</div>
    </>
  );
}
