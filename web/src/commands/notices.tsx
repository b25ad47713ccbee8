import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Link, useLocation } from 'react-router';
import { textOf } from '../forms/picker';
import { Spinner } from '../ui/states';
import { formatInstant } from '../values/dates';
import type { Command } from './command';
import type { Answered } from './commands-provider';
import type { Pending } from './outbox';
import { summarize } from './parts';

const SUCCESS_SHOWN_MS = 5_000;
const TYPED_SHOWN = 120;

interface NoticesProps {
  pending: readonly Pending[];
  answered: readonly Answered[];
  onDismiss: (notice: Answered) => void;
}

/** What became of each change, and which are still unanswered on other pages. */
export function Notices({ pending, answered, onDismiss }: NoticesProps): ReactNode {
  const { pathname, search } = useLocation();
  const elsewhere = pending.filter(
    ({ command, doubt, detachedFrom }) => doubt && (detachedFrom !== undefined || command.path !== pathname + search),
  );
  return (
    <section className="notices" aria-label="Notices" aria-live="polite">
      {elsewhere.map((entry) => (
        <Unanswered key={entry.command.idempotencyKey} {...entry} />
      ))}
      {answered.map((notice) => (
        <Notice key={notice.command.idempotencyKey} {...notice} onDismiss={() => onDismiss(notice)} />
      ))}
    </section>
  );
}

function Unanswered({ command, decide }: Pending): ReactNode {
  const link = <Link to={command.path}>{command.title}</Link>;
  if (!decide) {
    return (
      <div className="notice">
        <Spinner />
        <p>
          <strong>Checking whether this went through</strong>
          {link}
        </p>
      </div>
    );
  }
  return (
    <div className="notice">
      <CircleAlert className="bad" />
      <p>
        <strong>{command.parts ? 'Not all of this reached the books' : 'This did not reach the books'}</strong>
        {link}
        {typedIn(command)}, from {formatInstant(new Date(command.submittedAt).toISOString())}. Has it been entered again
        since?
        <span className="buttons">
          <button type="button" className="button" onClick={() => decide(true)}>
            Send it now
          </button>
          <button type="button" className="button" onClick={() => decide(false)}>
            Discard it
          </button>
        </span>
      </p>
    </div>
  );
}

/** The start of what was entered, by which its author can know it again. */
function typedIn({ values, original, hasSecret }: Command): string {
  if (hasSecret) return '';
  const typed = Object.entries(values).filter(
    ([name, value]) => value && value !== original?.[name] && !(textOf(name) in values) && !name.endsWith('.length'),
  );
  const text = typed.map(([, value]) => value).join(', ');
  return text && ` (${text.slice(0, TYPED_SHOWN)})`;
}

function Notice({ command, answer, onDismiss }: Answered & { onDismiss: () => void }): ReactNode {
  const isCommitted = answer.outcome === 'committed';
  const isReplay = isCommitted && answer.payload.replayed;
  const parts = isCommitted ? answer.payload.parts : undefined;
  const incomplete = parts?.filter(({ outcome, reason }) => outcome !== 'done' || reason) ?? [];
  const isSuccess = isCommitted && incomplete.length === 0;
  const success = parts ? summarize(parts, command.success) : command.success;
  const expire = useEffectEvent(onDismiss);
  // A replay or a refusal is news, and stays until it is dismissed.
  useEffect(() => {
    if (!isSuccess || isReplay) return;
    const timer = setTimeout(expire, SUCCESS_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [isSuccess, isReplay]);

  return (
    <div className="notice">
      {isSuccess ? <CircleCheck className="good" /> : <CircleAlert className="bad" />}
      <p>
        <strong>{isCommitted ? success : `Refused: ${command.title}`}</strong>
        {isReplay && 'This answer is a replay: an earlier attempt had gone through, and nothing was done twice.'}
        {!isCommitted && answer.problems.map(({ message }) => message).join(' ')}
        {incomplete.map(({ id, label, reason }) => (
          <span key={id} className="part">
            {label}: {reason}
          </span>
        ))}
      </p>
      <button type="button" aria-label="Dismiss" onClick={onDismiss}>
        <X />
      </button>
    </div>
  );
}
