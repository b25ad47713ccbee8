// Rules of the books that PostgreSQL enforces for every operation, and that a caller can break with good input.
import { brokenRuleIn } from '../database/errors';
import { declared } from '../features';
import type { InputPath, Refusal } from '../values/refusal';

/** A trigger raises it with the state 23Q01. The error's detail is a JSON object: its name as `rule`, and the facts. */
export interface BookRule<Facts = never> {
  name: string;
  refusal(facts: Facts, input: unknown): Refusal;
}

/** What to tell the sender of this input, if the error is that of a broken rule. */
export function refusalFor(error: unknown, input?: unknown): Refusal | undefined {
  const facts = brokenRuleIn(error);
  const rule = facts && declared('bookRules').find(({ name }) => name === facts.rule);
  return rule?.refusal(facts as never, input);
}

/** The first field of an input that has a name like this and this value. */
export function pathTo(input: unknown, names: RegExp, value: string): InputPath | undefined {
  if (typeof input !== 'object' || input === null || Buffer.isBuffer(input)) return undefined;
  for (const [name, each] of Object.entries(input)) {
    const rest = each === value && names.test(name) ? [] : pathTo(each, names, value);
    if (rest) return [name, ...rest];
  }
  return undefined;
}
