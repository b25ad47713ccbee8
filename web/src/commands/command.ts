import type { Part, PartOutcome } from './parts';

/** What was typed into a form, by field name. A name is the field's path in the input, such as `lines.0.quantity`. */
export type Values = Readonly<Record<string, string>>;

/** One request to change the books, with everything needed to send it again after a reload. */
export interface Command {
  /** Names the form, such as `settle:inv_…`. A form has at most one command under way. */
  formId: string;
  idempotencyKey: string;
  /** In milliseconds, by this device's clock. */
  submittedAt: number;
  /** Its input must not outlive the tab, even encrypted. */
  hasSecret: boolean;
  query: string;
  input: unknown;
  /** In place of `input`, for a command that acts on several records. */
  parts?: Part[];
  values: Values;
  /** What the form held before it was edited. */
  original?: Values;
  /** The URL of the form. */
  path: string;
  /** Such as "Pay INV-000007". */
  title: string;
  /** Such as "Payment recorded". With parts, a word such as "sent". */
  success: string;
}

export interface Problem {
  code?: string;
  message: string;
  field?: string[] | null;
  conflictingId?: string | null;
  /** What the server said, which a form words anew for the field that it stands beside. */
  apiMessage?: string;
}

export interface Payload {
  replayed: boolean;
  userErrors: Problem[];
  /** From a mutation that undoes something: why each thing that had to stay in the books did. */
  kept?: string[] | null;
  parts?: PartOutcome[];
}

export type Answer =
  | { outcome: 'committed'; payload: Payload }
  | { outcome: 'refused'; problems: Problem[] }
  /** The request could not run, which says nothing about earlier ones with its key. */
  | { outcome: 'rejected'; problems: Problem[] };

/** `crypto.randomUUID` is missing on a page served over plain HTTP, as on a private network. */
export function newIdempotencyKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return `dashboard-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function currentPath(): string {
  return location.pathname + location.search;
}
