import { capitalized } from '../values/words';
import { wordsFor } from './glossary';

// The API's messages are for programmers, and name its fields and mutations. These are the same messages for people.

/** A name that stands alone. Quoted text is the user's own, and is matched only to be left as it is. */
const NAME = /"[^"]*"|“[^”]*”|`(\w+)`|(?<![\w@/:-])(\w+)(?![\w@/-])/g;

/** What only a program can act on, or needs to be told. */
const FOR_PROGRAMS = [
  / Check [\w.]+\.$/,
  / Send the request again, with the same idempotency key.*/,
  / Send [\w ]+ to POST \/uploads.*/,
  /(?<=\.) Set the (tenant|customer|invoice)'s \w+(, and then complete the e-invoice)?\.$/,
  / Give \w+ when you complete the e-invoice\.$/,
];

export interface ApiMessage {
  message: string;
  field?: string[] | null;
  conflictingId?: string | null;
}

/** With a `label`, the message will stand beside the field at fault, which has that label. */
export function inPlainWords({ message, field, conflictingId }: ApiMessage, label?: string): string {
  if (message.startsWith('Variable "$')) return reasonForBadVariable(message);
  let text = FOR_PROGRAMS.reduce((rest, advice) => rest.replace(advice, ''), message);
  text = text.replace(/^([a-z]\w*) must/, (start) => (label ? 'This must' : start.replace(/^[a-z]+ /, capitalized)));
  if (conflictingId) text = text.replace(new RegExp(`(\\w+) ${conflictingId}`), another);
  return text
    .replace(NAME, (whole: string, marked: string | undefined, bare: string | undefined, at: number) => {
      const name = marked ?? bare ?? '';
      const known = wordsFor(name);
      if (!known) return marked ? `“${capitalized(marked)}”` : whole;
      const words =
        label && field?.includes(name) ? label.replace(/^.(?![A-Z])/, (first) => first.toLowerCase()) : known;
      return /(^|\. )$/.test(text.slice(0, at)) ? capitalized(words) : words;
    })
    .replace(/\b([Cc])all (?=“)/g, (_call, first) => (first === 'C' ? 'Use ' : 'use '));
}

/** GraphQL gives the place of a value that it cannot read only in its message. */
export function fieldOfBadVariable(message: string): string[] | undefined {
  return /^Variable "\$.* at "([\w.[\]]+)"; /s.exec(message)?.[1]?.match(/\w+/g) ?? undefined;
}

/** Only its message tells the refusal of a cursor from that of other input. */
export function isAboutCursor(message: string): boolean {
  return /^`(after|before)` is (not )?a cursor/.test(message);
}

/** Our scalars' reasons follow GraphQL's preamble. Its own are about types. */
function reasonForBadVariable(message: string): string {
  if (message.includes('; Int cannot represent')) return 'This number is too large.';
  return /; Expected type "\w+"\. (.*)$/s.exec(message)?.[1] ?? 'This value cannot be used.';
}

function another(_named: string, noun: string): string {
  return /^[A-Z]/.test(noun) ? `Another ${noun.toLowerCase()}` : `another ${noun}`;
}
