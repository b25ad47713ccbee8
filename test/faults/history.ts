import type { StripeAccount } from '../stripe/stand-in/stripe-account';

/** Minor units by account: debits are positive. */
export type Entries = Record<string, bigint>;

/** One idempotency key: what a client wanted, and all that it was told. */
export interface Intent {
  key: string;
  mutation: string;
  /** Whether it makes the record in its answer. */
  creates?: boolean;
  /** The ledger transaction that it should post. */
  posts?: string;
  /** The payment, or else the invoice, that the transaction concerns. Left out: the record in the answer. */
  subjectId?: string;
  /** What the hold that it places reserves, and when that lapses. */
  reserves?: { entries: Entries; expiresAt?: Date };
  /** The hold that it captures or releases. */
  closesId?: string;
  /** Each different definite answer: a record's id, or `refused CODE`. */
  answers: string[];
  /** How many answers said `replayed: false`. */
  firstAnswerCount: number;
}

/** All that the outside world saw of one tenant. Events are kept as `describeEvent` gives them. */
export class History {
  readonly intents: Intent[] = [];
  /** What else the books must hold, in the checker's words: earlier history, and records whose ids no caller is told. */
  readonly records: string[] = [];
  /** The accounts that were created with `noOverdraft`. All are liabilities. */
  readonly wallets = new Set<string>();
  /** The last event from before anyone listened. */
  listenedAfter = '0';
  stripe?: StripeAccount;
  /** What was wrong on sight, such as a read of unbalanced books. */
  readonly surprises: string[] = [];
  readCount = 0;
  uploadCount = 0;
  /** Every event that was sent to the receiver, and whether it ever accepted it. */
  readonly webhooks = new Map<string, boolean>();
  /** In the order of arrival, over all the subscriber's connections. */
  readonly subscribed: string[] = [];

  constructor(
    readonly tenantId: string,
    readonly apiKey: string,
  ) {}

  expectPosting(subject: string, entries: Entries) {
    this.records.push(`${subject}: ${describeEntries(entries)}`);
  }
}

export function isRefusal(answer: string) {
  return answer.startsWith('refused');
}

export function describeEntries(entries: Entries) {
  return Object.keys(entries)
    .sort()
    .map((account) => `${account} ${entries[account]}`)
    .join(', ');
}

/** A rolled-back event's sequence is given out again, so the sequence alone would not tell them apart. */
export function describeEvent(sequence: string, type: string, subjectId: string, time: string | Date) {
  return [sequence, type, subjectId, new Date(time).getTime()].join(' ');
}
