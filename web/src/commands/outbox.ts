import { ApiError, type Send } from '../api/request';
import { attempt } from './attempt';
import { type Answer, type Command, newIdempotencyKey } from './command';

/** After this long without a reply, "Sending" would be a guess. */
const PATIENCE_MS = 3_000;
const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 15_000;

export interface Pending {
  command: Command;
  /** Why the outcome is unknown. Absent while the first attempt is young. */
  doubt?: string;
}

interface Saved {
  commands: Command[];
  /** The keys of rejected commands, by form: a corrected request must go under the same one. */
  keptKeys: Record<string, string>;
}

interface Surroundings {
  storageKey: string;
  send: Send;
  /** Awaited before the form is released. */
  onAnswer: (command: Command, answer: Answer) => Promise<void>;
}

/**
 * Every change leaves through here. A command is saved before it is sent, and is sent again, unchanged, until it has
 * a definite answer. That goes on when its form is gone, and resumes after a reload.
 */
export class Outbox {
  private pending: readonly Pending[];
  private readonly keptKeys: Map<string, string>;
  private readonly listeners = new Set<() => void>();
  private running = new AbortController();

  constructor(private readonly surroundings: Surroundings) {
    const text = sessionStorage.getItem(surroundings.storageKey);
    const { commands, keptKeys }: Saved = text ? (JSON.parse(text) as Saved) : { commands: [], keptKeys: {} };
    this.pending = commands.map((command) => ({ command, doubt: 'The page was left before the answer came.' }));
    this.keptKeys = new Map(Object.entries(keptKeys));
  }

  /** Resumes the saved commands. The function that it returns stops all sending, and leaves them saved. */
  start(): () => void {
    const running = (this.running = new AbortController());
    for (const { command } of this.pending) void this.pursue(command, true);
    return () => running.abort();
  }

  /** Does nothing while the form has a command under way: that is the second half of a double click. */
  submit(draft: Omit<Command, 'idempotencyKey'>): void {
    if (this.pending.some(({ command }) => command.formId === draft.formId)) return;
    const command = { ...draft, idempotencyKey: this.keptKeys.get(draft.formId) ?? newIdempotencyKey() };
    this.update([...this.pending, { command }]);
    void this.pursue(command, false);
  }

  readonly snapshot = (): readonly Pending[] => this.pending;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private async pursue(command: Command, isResumed: boolean): Promise<void> {
    const answer = await this.sendUntilAnswered(command, isResumed);
    if (!answer) return;
    await this.surroundings.onAnswer(command, answer);
    if (answer.outcome === 'rejected') this.keptKeys.set(command.formId, command.idempotencyKey);
    else this.keptKeys.delete(command.formId);
    this.update(this.pending.filter((entry) => entry.command !== command));
  }

  private async sendUntilAnswered(command: Command, isResumed: boolean): Promise<Answer | undefined> {
    const { signal } = this.running;
    for (let failures = 0; !signal.aborted; failures += 1) {
      const impatience = setTimeout(() => this.doubt(command, 'The server is slow to answer.'), PATIENCE_MS);
      try {
        const answer = await attempt(this.surroundings.send, command, isResumed || failures > 0).finally(() =>
          clearTimeout(impatience),
        );
        return this.running.signal === signal ? answer : undefined;
      } catch (error) {
        this.doubt(command, (error as Error).message);
        const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
        const waitMs = Math.max(backoffMs, error instanceof ApiError ? error.retryAfterMs : 0);
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    }
    return undefined;
  }

  private doubt(command: Command, doubt: string): void {
    this.update(this.pending.map((entry) => (entry.command === command ? { command, doubt } : entry)));
  }

  private update(pending: readonly Pending[]): void {
    // After signing out, the storage belongs to the next session's outbox.
    if (this.running.signal.aborted) return;
    const saved: Saved = {
      commands: pending.map(({ command }) => command),
      keptKeys: Object.fromEntries(this.keptKeys),
    };
    sessionStorage.setItem(this.surroundings.storageKey, JSON.stringify(saved));
    this.pending = pending;
    for (const listener of this.listeners) listener();
  }
}
