import { ApiError, type Send } from '../api/request';
import { findUnsent } from '../forms/unsent';
import { attempt, storedOutcome } from './attempt';
import { type Answer, type Command, newIdempotencyKey } from './command';
import type { DeviceStore } from './device-store';
import { answerOf, requestsOf } from './parts';

/** After this long without a reply, "Sending" would be a guess. */
const PATIENCE_MS = 3_000;
const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 15_000;
/** A request that was lost for longer may have been entered again elsewhere, so it is not sent unasked. */
const RESUME_UNASKED_MS = 3_600_000;

const LEFT = 'The page was left before the answer came.';

export interface Pending {
  command: Command;
  /** Why the outcome is unknown. Absent while the first attempt is young. */
  doubt?: string;
  /** Set if no form shows it, since it is old or from another tab: the id of the form that it was typed into. */
  detachedFrom?: string;
  /** Set while it waits to be told whether it is still wanted. */
  decide?: (isWanted: boolean) => void;
}

interface Saved {
  commands: Command[];
  /** The keys of rejected commands, by form: a corrected request must go under the same one. */
  keptKeys: Record<string, string>;
}

interface Surroundings {
  storageKey: string;
  /** Absent for a caller who may not write. */
  device?: DeviceStore;
  send: Send;
  /** Awaited before the form is released. */
  onAnswer: (command: Command, answer: Answer) => Promise<void>;
}

/**
 * Every change leaves through here. A command is saved before it is sent, and is sent again, unchanged, until it has
 * a definite answer. That goes on when its form is gone, and resumes after a reload, or in another tab. Several tabs
 * may send it at once, and its key makes that one change.
 */
export class Outbox {
  private pending: readonly Pending[];
  private readonly keptKeys: Map<string, string>;
  private readonly listeners = new Set<() => void>();
  private running = new AbortController();

  constructor(private readonly surroundings: Surroundings) {
    const text = sessionStorage.getItem(surroundings.storageKey);
    const { commands, keptKeys }: Saved = text ? (JSON.parse(text) as Saved) : { commands: [], keptKeys: {} };
    // A browser can restore a tab days later.
    this.pending = commands.map((command) => resumed(command, isOld(command)));
    this.keptKeys = new Map(Object.entries(keptKeys));
  }

  /** Resumes the saved commands. The function that it returns stops all sending, and leaves only encrypted copies. */
  start(): () => void {
    const running = (this.running = new AbortController());
    for (const entry of this.pending) void this.pursue(entry);
    this.adopt(false);
    // By then a form may hold typing of its own, which another tab's command must not replace.
    addEventListener('focus', () => this.adopt(true), { signal: running.signal });
    return () => {
      this.save([]);
      running.abort();
    };
  }

  /** Does nothing while the form has a command under way: that is the second half of a double click. */
  submit(draft: Omit<Command, 'idempotencyKey' | 'submittedAt'>): void {
    if (this.isUnderWay(draft.formId)) return;
    const idempotencyKey = this.keptKeys.get(draft.formId) ?? newIdempotencyKey();
    const command = { ...draft, idempotencyKey, submittedAt: Date.now() };
    if (!command.hasSecret) this.surroundings.device?.add(command);
    this.update([...this.pending, { command }]);
    void this.pursue({ command });
  }

  readonly snapshot = (): readonly Pending[] => this.pending;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Takes up the commands that other tabs, or earlier sessions, have left without an answer. */
  private adopt(areFormsInUse: boolean): void {
    for (const found of this.surroundings.device?.all() ?? []) {
      if (this.pending.some(({ command }) => command.idempotencyKey === found.idempotencyKey)) continue;
      const isFormTaken = areFormsInUse || this.isUnderWay(found.formId);
      const entry = resumed(found, isFormTaken || isOld(found));
      this.update([...this.pending, entry]);
      void this.pursue(entry);
    }
  }

  private isUnderWay(formId: string): boolean {
    return this.pending.some(({ command }) => command.formId === formId);
  }

  private async pursue(entry: Pending): Promise<void> {
    const { signal } = this.running;
    const answer = await this.sendUntilAnswered(entry, signal);
    if (signal.aborted) return;
    if (answer) {
      const command = answer.outcome === 'committed' ? entry.command : this.backInItsForm(entry);
      await this.surroundings.onAnswer(command, answer);
      this.surroundings.device?.remove(command);
      if (answer.outcome === 'rejected') this.keptKeys.set(command.formId, command.idempotencyKey);
      else this.forgetKey(command.idempotencyKey);
    }
    this.update(this.pending.filter(({ command }) => command !== entry.command));
  }

  private forgetKey(key: string): void {
    for (const [formId, kept] of this.keptKeys) if (kept === key) this.keptKeys.delete(formId);
  }

  /** So that what was typed can be corrected. A recent command's own tab may be open still, and do that itself. */
  private backInItsForm({ command, detachedFrom: formId }: Pending): Command {
    const isFormFree = formId !== undefined && !this.isUnderWay(formId) && !findUnsent(formId);
    return isFormFree && isOld(command) ? { ...command, formId } : command;
  }

  /** Gives no answer for a command that is discarded, or is left for a caller with a higher role. */
  private async sendUntilAnswered(
    { command, doubt, detachedFrom }: Pending,
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    let mustAsk = detachedFrom !== undefined && isOld(command);
    const answers = new Map<string, Answer>();
    const requests = requestsOf(command);
    for (let failures = 0; !signal.aborted;) {
      try {
        if (mustAsk && !(await this.isStillWanted(command))) return undefined;
        mustAsk = false;
        const request = requests[answers.size];
        if (!request) return answerOf(command, answers);
        const impatience = setTimeout(
          () => this.mark(command, { doubt: 'The server is slow to answer.' }),
          PATIENCE_MS,
        );
        const mayHaveRun = doubt !== undefined || failures > 0;
        const answer = await attempt(this.surroundings.send, request, mayHaveRun).finally(() =>
          clearTimeout(impatience),
        );
        answers.set(request.idempotencyKey, answer);
        failures = 0;
      } catch (error) {
        if (error instanceof ApiError && error.code === 'FORBIDDEN') return undefined;
        this.mark(command, { doubt: (error as Error).message });
        const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
        const waitMs = Math.max(backoffMs, error instanceof ApiError ? error.retryAfterMs : 0);
        await new Promise((resolve) => setTimeout(resolve, waitMs));
        failures += 1;
      }
    }
    return undefined;
  }

  private async isStillWanted(command: Command): Promise<boolean> {
    // Sending it again then only fetches the answer.
    if (await storedOutcome(this.surroundings.send, requestsOf(command).at(-1) ?? command)) return true;
    const isWanted = await new Promise<boolean>((decide) => this.mark(command, { decide }));
    this.mark(command, { decide: undefined });
    if (!isWanted) this.surroundings.device?.remove(command);
    return isWanted;
  }

  private mark(command: Command, changes: Partial<Pending>): void {
    this.update(this.pending.map((entry) => (entry.command === command ? { ...entry, ...changes } : entry)));
  }

  private update(pending: readonly Pending[]): void {
    // After signing out, the storage belongs to the next session's outbox.
    if (this.running.signal.aborted) return;
    // The device keeps those that are detached, unless they hold a secret.
    const own = pending.filter(({ command, detachedFrom }) => !detachedFrom || command.hasSecret);
    this.save(own.map(({ command, detachedFrom }) => ({ ...command, formId: detachedFrom ?? command.formId })));
    this.pending = pending;
    for (const listener of this.listeners) listener();
  }

  private save(commands: Command[]): void {
    const saved: Saved = { commands, keptKeys: Object.fromEntries(this.keptKeys) };
    sessionStorage.setItem(this.surroundings.storageKey, JSON.stringify(saved));
  }
}

function resumed(command: Command, isDetached: boolean): Pending {
  if (!isDetached) return { command, doubt: LEFT };
  return { command: { ...command, formId: command.idempotencyKey }, doubt: LEFT, detachedFrom: command.formId };
}

function isOld({ submittedAt }: Command): boolean {
  return Date.now() - submittedAt > RESUME_UNASKED_MS;
}
