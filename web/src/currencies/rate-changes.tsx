import { type ReactNode, useState } from 'react';
import { type EventChange, EventHistory } from '../ledger/event-history';
import { formatDay } from '../values/dates';
import { formatDecimal } from '../values/money';
import { counted } from '../values/words';

interface RateChange {
  currency: string;
  on: string;
  old: string | null;
  new: string | null;
}

const SHOWN_PER_EVENT = 3;

export function RateChanges(): ReactNode {
  return (
    <EventHistory
      types={['exchange_rates.changed']}
      label="Changes to rates"
      empty="No rate has been entered yet"
      parameter="changes"
      pageSize={10}
      describe={(event) => <Changes {...event} />}
    />
  );
}

function Changes({ data }: EventChange): ReactNode {
  const { changes, unlistedAdditions } = data as { changes: RateChange[]; unlistedAdditions: number };
  const [isWhole, setIsWhole] = useState(false);
  const shown = isWhole ? changes : changes.slice(0, SHOWN_PER_EVENT);
  return (
    <>
      {unlistedAdditions > 0 && `${counted(unlistedAdditions, 'rate')} imported`}
      {shown.map((change) => (
        <div key={change.currency + change.on}>
          {change.currency} on {formatDay(change.on)}: {describe(change)}
        </div>
      ))}
      {shown.length < changes.length && (
        <button type="button" className="link" onClick={() => setIsWhole(true)}>
          Show {changes.length - shown.length} more
        </button>
      )}
    </>
  );
}

function describe({ old, new: rate }: RateChange): string {
  const [before, after] = [old && formatDecimal(old), rate && formatDecimal(rate)];
  if (before && after) return `changed from ${before} to ${after}`;
  return after ? `${after} added` : `${before ?? ''} removed`;
}
