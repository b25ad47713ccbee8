import type { ReactNode } from 'react';
import { type Part, type PartOutcome, summarize } from '../commands/parts';
import { inWords } from '../values/words';
import { DialogButtons } from './dialog';
import { Badge, Callout, type Tone } from './states';

const TONES: Record<PartOutcome['outcome'], Tone> = { refused: 'bad', skipped: 'neutral', done: 'good' };

interface OutcomesProps {
  parts: readonly PartOutcome[];
  /** What a record is once it is done, such as "sent". */
  done: string;
  isReplay?: boolean;
  onClose: () => void;
}

/** How an action on several records went, with the reason for each that it left out. */
export function Outcomes({ parts, done, isReplay, onClose }: OutcomesProps): ReactNode {
  const refused = parts.filter(({ outcome }) => outcome === 'refused');
  const skipped = parts.filter(({ outcome }) => outcome === 'skipped');
  return (
    <>
      <div className="fields">
        <Callout tone={refused.length > 0 ? 'warning' : 'good'}>
          <strong>{summarize(parts, done)}.</strong>{' '}
          {isReplay && 'An earlier attempt had already done some of this, and nothing was done twice.'}
        </Callout>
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
          <Badge tone={TONES[part.outcome]}>{inWords(part.outcome)}</Badge>
          <p>
            <strong>{part.label}</strong> {part.reason}
          </p>
        </li>
      ))}
    </ul>
  );
}
