import type { ReactNode } from 'react';
import { type Part, type PartOutcome, summarize } from '../commands/parts';
import { DialogButtons } from './dialog';
import { Badge, Callout, type Tone } from './states';

const BADGES: Record<PartOutcome['outcome'], { tone: Tone; children: string }> = {
  refused: { tone: 'bad', children: 'Refused' },
  skipped: { tone: 'neutral', children: 'Skipped' },
  // One that is done is listed only for what it left in the books.
  done: { tone: 'warning', children: 'Kept' },
};

interface OutcomesProps {
  parts: readonly PartOutcome[];
  /** What a record is once it is done, such as "sent". */
  done: string;
  isReplay?: boolean;
  onClose: () => void;
}

/** How an action on several records went, with the reason for each that it left out or did only in part. */
export function Outcomes({ parts, done, isReplay, onClose }: OutcomesProps): ReactNode {
  const refused = parts.filter(({ outcome }) => outcome === 'refused');
  const skipped = parts.filter(({ outcome }) => outcome === 'skipped');
  const kept = parts.filter(({ outcome, reason }) => outcome === 'done' && reason);
  return (
    <>
      <div className="fields">
        <Callout tone={refused.length > 0 || kept.length > 0 ? 'warning' : 'good'}>
          <strong>{summarize(parts, done)}.</strong> {kept.length > 0 && 'Some of what was booked had to stay. '}
          {isReplay && 'An earlier attempt had already done some of this, and nothing was done twice.'}
        </Callout>
        <Reasons label="Still in the books" parts={kept} />
        <Reasons label="Left out" parts={[...refused, ...skipped]} />
      </div>
      <DialogButtons>
        {/* The button that had the focus is gone. */}
        <button type="button" className="button primary" autoFocus onClick={onClose}>
          Done
        </button>
      </DialogButtons>
    </>
  );
}

/** The records that an action is going to leave out. */
export function Skipped({ parts }: { parts: readonly Part[] }): ReactNode {
  const skipped = parts.flatMap((part): PartOutcome[] =>
    'reasonToSkip' in part ? [{ ...part, outcome: 'skipped', reason: part.reasonToSkip }] : [],
  );
  return <Reasons label="To be skipped" parts={skipped} />;
}

function Reasons({ label, parts }: { label: string; parts: PartOutcome[] }): ReactNode {
  if (parts.length === 0) return null;
  return (
    // It can scroll, so the keyboard must be able to reach it.
    <ul className="reasons" aria-label={label} tabIndex={0}>
      {parts.map((part) => (
        <li key={part.id}>
          <Badge {...BADGES[part.outcome]} />
          <p>
            <strong>{part.label}</strong> {part.reason}
          </p>
        </li>
      ))}
    </ul>
  );
}
