import { useQueryClient } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useEffect, useState, useSyncExternalStore } from 'react';
import { keepUnsent } from '../forms/unsent';
import { useSession } from '../session/session';
import { type Answer, type Command, currentPath } from './command';
import { DeviceStore } from './device-store';
import { Notices } from './notices';
import { Outbox, type Pending } from './outbox';

export interface Answered {
  command: Command;
  answer: Answer;
}

interface Commands {
  submit: Outbox['submit'];
  pending: readonly Pending[];
  /** Answers that their forms have yet to take. After a reload, one can arrive before its form is on screen. */
  unclaimed: readonly Answered[];
  claim: (answered: Answered) => void;
  /** The ids of the forms that are on screen. */
  shownForms: Set<string>;
}

/** A form waits this long for fresh figures, so that it does not close on stale ones. */
const REFRESH_WAIT_MS = 2_000;

const CommandsContext = createContext<Commands | null>(null);

export function CommandsProvider({ children }: { children: ReactNode }): ReactNode {
  const { tenant, me, send } = useSession();
  const queries = useQueryClient();
  const [unclaimed, setUnclaimed] = useState<readonly Answered[]>([]);
  const [shownForms] = useState(() => new Set<string>());
  const [notices, setNotices] = useState<readonly Answered[]>([]);

  async function onAnswer(command: Command, answer: Answer): Promise<void> {
    await Promise.race([queries.invalidateQueries(), new Promise((resolve) => setTimeout(resolve, REFRESH_WAIT_MS))]);
    const answered = { command, answer };
    const isShown = shownForms.has(command.formId);
    if (isShown || currentPath() === command.path) setUnclaimed((others) => [...others, answered]);
    else if (answer.outcome !== 'committed' && !command.hasSecret) {
      keepUnsent(command.formId, { values: command.values, original: command.original ?? {} });
    }
    // The form of a command with parts stays open, and lists what became of them.
    const isPlainSuccess = answer.outcome === 'committed' && !command.parts;
    // A form that is still loading may never appear, and its refusal must not go unseen.
    if (!isShown || isPlainSuccess) setNotices((others) => [...withoutOlderSuccesses(others), answered]);
  }

  const [outbox] = useState(() => {
    // A person's changes are resumed by that person alone, so that the audit log names who made them.
    const ownerId = me ? `${me.id}@${tenant.id}` : tenant.id;
    const device = tenant.storageSecret ? new DeviceStore(ownerId, tenant.storageSecret) : undefined;
    return new Outbox({ storageKey: `quittance.outbox.${ownerId}`, device, send, onAnswer });
  });
  useEffect(() => outbox.start(), [outbox]);
  const pending = useSyncExternalStore(outbox.subscribe, outbox.snapshot);

  const commands: Commands = {
    submit: (draft) => outbox.submit(draft),
    pending,
    unclaimed,
    shownForms,
    claim: (answered) => setUnclaimed((all) => all.filter((other) => other !== answered)),
  };
  return (
    <CommandsContext value={commands}>
      {children}
      <Notices
        pending={pending}
        answered={notices}
        onDismiss={(notice) => setNotices((all) => all.filter((other) => other !== notice))}
      />
    </CommandsContext>
  );
}

/** Makes room for one more. A refusal or a replay stays until it is dismissed. */
function withoutOlderSuccesses(notices: readonly Answered[]): Answered[] {
  const successes = notices.filter(
    ({ command, answer }) => answer.outcome === 'committed' && !answer.payload.replayed && !command.parts,
  );
  return notices.filter((notice) => !successes.slice(0, -2).includes(notice));
}

export function useCommands(): Commands {
  const commands = use(CommandsContext);
  if (!commands) throw new Error('A form needs a CommandsProvider.');
  return commands;
}
