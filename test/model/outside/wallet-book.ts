import { total } from '../units';

/** Debits are positive. */
export interface Leg {
  code: string;
  currency: string;
  amount: bigint;
}

export interface Account {
  type: 'ASSET' | 'LIABILITY' | 'REVENUE';
  parentCode?: string;
  noOverdraft?: boolean;
  isArchived?: boolean;
}

export interface Posting {
  /** Only for one that can be reversed. */
  id?: string;
  day: string;
  legs: Leg[];
  externalId?: string;
  isReversed?: boolean;
}

export interface Hold {
  id: string;
  legs: Leg[];
  externalId?: string;
  expiresAt?: Date;
  ending?: 'CAPTURED' | 'RELEASED';
}

/** A reason to refuse, with the record in the way or the figures that the refusal must name. */
export interface Objection {
  code: string;
  conflictingId?: string;
  shortOf?: Leg;
}

/** A marketplace's accounts, kept on paper. It stores no total: every figure is added up from the start. */
export class WalletBook {
  readonly accounts = new Map<string, Account>();
  readonly postings: Posting[] = [];
  readonly holds: Hold[] = [];

  constructor(private readonly now: () => Date) {}

  codesUnder(parentCode?: string) {
    return [...this.accounts].filter(([, account]) => account.parentCode === parentCode).map(([code]) => code);
  }

  statusOf({ ending, expiresAt }: Hold) {
    return ending ?? (expiresAt && expiresAt <= this.now() ? 'EXPIRED' : 'OPEN');
  }

  get openHolds() {
    return this.holds.filter((hold) => this.statusOf(hold) === 'OPEN');
  }

  /** Positive on the account's normal side. */
  balance(code: string, currency: string, through = '9999') {
    const legs = this.postings.filter(({ day }) => day <= through).flatMap(({ legs }) => legs);
    return total([code, ...this.codesUnder(code)].map((each) => this.gain(legs, each, currency)));
  }

  /** What a hold would give is not there yet, and what it would take is as good as gone. */
  available(code: string, currency: string, holds = this.openHolds) {
    const gains = [code, ...this.codesUnder(code)].flatMap((each) =>
      holds.map(({ legs }) => this.gain(legs, each, currency)),
    );
    return this.balance(code, currency) + total(gains.filter((gain) => gain < 0n));
  }

  /** Turns a balance into debits less credits, and back. */
  signOf(code: string) {
    return this.accounts.get(code)!.type === 'ASSET' ? 1n : -1n;
  }

  /** To posting or holding these legs. A capture may use what its own hold has set aside. */
  *objectionsTo(legs: Leg[], captured?: Hold): Generator<Objection> {
    const otherHolds = this.openHolds.filter((hold) => hold !== captured);
    for (const { code, currency } of legs) {
      const { isArchived, noOverdraft } = this.accounts.get(code)!;
      if (isArchived) yield { code: 'ACCOUNT_ARCHIVED' };
      if (this.codesUnder(code).length > 0) yield { code: 'PARENT_ACCOUNT' };
      const amount = this.available(code, currency, otherHolds);
      if (noOverdraft && amount + this.gain(legs, code, currency) < 0n)
        yield { code: 'INSUFFICIENT_FUNDS', shortOf: { code, currency, amount } };
    }
  }

  *objectionsToClosing(hold: Hold): Generator<Objection> {
    if (this.statusOf(hold) !== 'OPEN') yield { code: 'HOLD_CLOSED' };
  }

  *objectionsToId(externalId: string | undefined, records: (Posting | Hold)[]): Generator<Objection> {
    const first = externalId && records.find((record) => record.externalId === externalId);
    if (first) yield { code: 'DUPLICATE_EXTERNAL_ID', conflictingId: first.id };
  }

  *objectionsToArchiving(code: string): Generator<Objection> {
    const currencies = new Set(this.postings.flatMap(({ legs }) => legs.map(({ currency }) => currency)));
    const hasMoney = [...currencies].some((currency) => this.balance(code, currency) !== 0n);
    const isAwaited = this.openHolds.some(({ legs }) => legs.some((leg) => leg.code === code));
    if (hasMoney || isAwaited) yield { code: 'ACCOUNT_IN_USE' };
  }

  private gain(legs: Leg[], code: string, currency: string) {
    const own = legs.filter((leg) => leg.code === code && leg.currency === currency);
    return this.signOf(code) * total(own.map(({ amount }) => amount));
  }
}
