import { inPlainWords } from '../api/wording';
import type { Answer, Command, Payload } from './command';

/** What a command for several records does to one of them: a request with this input, or nothing for this reason. */
export type Part<Input = unknown> = { id: string; label: string } & ({ input: Input } | { reasonToSkip: string });

/** What a form's `toInput` gives if its mutation is to run once for each of several records. */
export class Parts<Input> {
  constructor(readonly parts: Part<Input>[]) {}
}

export interface PartOutcome {
  id: string;
  label: string;
  outcome: 'done' | 'refused' | 'skipped';
  /** Why it was left out. One that is done has a reason only if something had to stay in the books. */
  reason?: string;
}

/** The requests that a command makes, in order. A part's key follows from the command's, so it is the same each time. */
export function requestsOf(command: Command): Command[] {
  if (!command.parts) return [command];
  return command.parts.flatMap((part) =>
    'input' in part ? { ...command, idempotencyKey: keyOf(command, part), input: part.input } : [],
  );
}

/** A command's answer, from those to its requests, by key. One with parts is finished whatever became of each. */
export function answerOf(command: Command, answers: ReadonlyMap<string, Answer>): Answer | undefined {
  if (!command.parts) return answers.get(command.idempotencyKey);
  const payload: Payload = {
    replayed: [...answers.values()].some((answer) => answer.outcome === 'committed' && answer.payload.replayed),
    userErrors: [],
    parts: command.parts.map((part) => outcomeOf(part, answers.get(keyOf(command, part)))),
  };
  return { outcome: 'committed', payload };
}

/** Such as "3 sent, 1 refused, 2 skipped". */
export function summarize(parts: readonly PartOutcome[], done: string): string {
  const count = (wanted: PartOutcome['outcome']): number => parts.filter(({ outcome }) => outcome === wanted).length;
  const others = (['refused', 'skipped'] as const).flatMap((other) => (count(other) ? `${count(other)} ${other}` : []));
  return [`${count('done')} ${done}`, ...others].join(', ');
}

function outcomeOf(part: Part, answer: Answer | undefined): PartOutcome {
  const { id, label } = part;
  if ('reasonToSkip' in part) return { id, label, outcome: 'skipped', reason: part.reasonToSkip };
  if (answer?.outcome === 'committed') {
    const reason = answer.payload.kept?.map((message) => inPlainWords({ message })).join(' ');
    return { id, label, outcome: 'done', reason };
  }
  return { id, label, outcome: 'refused', reason: answer?.problems.map(({ message }) => message).join(' ') };
}

function keyOf({ idempotencyKey }: Command, { id }: Part): string {
  return `${idempotencyKey}-${id}`;
}
