// A second opinion on the books, which shares no code with the server. Every figure is a named pocket with
// dated changes, and one rule covers all dates: a pocket is never lowered before the day it was last raised.

export interface Line {
  id: string;
  net: bigint;
  taxPercent: string;
}

export interface Invoice {
  id: string;
  customerId: string;
  currency: string;
  dueOn: string;
  feePercent: string;
  lines: Line[];
  total: bigint;
  stage: 'DRAFT' | 'ISSUED' | 'CANCELLED';
  importedAs?: string;
  isOverdue?: boolean;
}

export interface Payment {
  id: string;
  customerId: string;
  currency: string;
  accountCode: string;
  externalId?: string;
}

export interface Share {
  payment: Payment;
  invoice: Invoice;
  amount: bigint;
}

export interface Refund {
  id: string;
  payment: Payment;
  externalId: string;
  amount: bigint;
  reopened: Share[];
}

export interface Journal {
  id: string;
  entries: { accountCode: string; currency: string; amount: bigint }[];
}

interface Change {
  day: string;
  amount: bigint;
  order: number;
}

export class Model {
  closedThrough = '';
  readonly invoices: Invoice[] = [];
  readonly payments: Payment[] = [];
  readonly refunds: Refund[] = [];
  readonly journals: Journal[] = [];
  private readonly pockets = new Map<string, Change[]>();
  private changeCount = 0;
  private objections = new Set<string>();
  private undos: (() => void)[] = [];

  constructor(public today: string) {}

  /** Every code that would be a fair refusal. With none, the operation has taken effect. */
  attempt(operation: () => void) {
    this.objections = new Set();
    this.undos = [];
    operation();
    if (this.objections.size > 0) for (const undo of this.undos.reverse()) undo();
    return [...this.objections];
  }

  refuseIf(condition: unknown, code: string) {
    if (condition) this.objections.add(code);
    return Boolean(condition);
  }

  postingDay(day = this.today) {
    this.refuseIf(day > this.today, 'FUTURE_DATE');
    this.refuseIf(day <= this.closedThrough, 'PERIOD_CLOSED');
    return day;
  }

  keep<Item>(list: Item[], item: Item) {
    list.push(item);
    this.undos.push(() => list.pop());
    return item;
  }

  set<Item extends object>(item: Item, changes: Partial<Item>) {
    const before = Object.fromEntries(Object.keys(changes).map((name) => [name, Reflect.get(item, name)]));
    Object.assign(item, changes);
    this.undos.push(() => Object.assign(item, before));
  }

  add(pocket: string, amount: bigint, day: string) {
    if (amount === 0n) return;
    if (!this.pockets.has(pocket)) this.pockets.set(pocket, []);
    this.keep(this.pockets.get(pocket)!, { day, amount, order: this.changeCount++ });
  }

  take(pocket: string, amount: bigint, day: string) {
    if (amount === 0n) return;
    this.refuseIf(amount > this.amount(pocket), 'AMOUNT_TOO_LARGE');
    this.refuseIf(day < this.lastRaise(pocket).day, 'DATE_TOO_EARLY');
    this.add(pocket, -amount, day);
  }

  post(debit: string, credit: string, amount: bigint, currency: string, day: string) {
    this.add(`${currency} ${debit}`, amount, day);
    this.add(`${currency} ${credit}`, -amount, day);
  }

  amount(pocket: string, asOf = '9999') {
    return total((this.pockets.get(pocket) ?? []).filter(({ day }) => day <= asOf).map(({ amount }) => amount));
  }

  lastRaise(pocket: string) {
    const raises = (this.pockets.get(pocket) ?? []).filter(({ amount }) => amount > 0n);
    return raises.sort(chronologically).at(-1) ?? { day: '', amount: 0n, order: 0 };
  }

  invoice(id: string) {
    return this.invoices.find((invoice) => invoice.id === id)!;
  }

  payment(id: string) {
    return this.payments.find((payment) => payment.id === id)!;
  }

  /** What these payments have on these invoices, the share paid last first. */
  shares(payments: Payment[], invoices: Invoice[]): Share[] {
    return payments
      .flatMap((payment) => invoices.map((invoice) => ({ payment, invoice })))
      .map((pair) => ({ ...pair, amount: this.amount(applied(pair)) }))
      .filter(({ amount }) => amount > 0n)
      .sort((left, right) => chronologically(this.lastRaise(applied(right)), this.lastRaise(applied(left))));
  }

  status({ id, stage, total, isOverdue }: Invoice) {
    if (stage !== 'ISSUED') return stage;
    if (this.amount(`due ${id}`) > 0n) return isOverdue ? 'OVERDUE' : 'SENT';
    if (this.amount(`written off ${id}`) > 0n) return 'WRITTEN_OFF';
    return total > 0n && this.amount(`credited ${id}`) === total ? 'CREDITED' : 'PAID';
  }
}

export function applied({ payment, invoice }: Omit<Share, 'amount'>) {
  return `applied ${payment.id} ${invoice.id}`;
}

export function total(amounts: bigint[]) {
  return amounts.reduce((sum, amount) => sum + amount, 0n);
}

export function least(...amounts: bigint[]) {
  return amounts.reduce((left, right) => (left < right ? left : right));
}

/** The first shares, the last of them in part, that come to the amount. */
export function upTo(amount: bigint, shares: Share[]) {
  return shares.flatMap((share) => {
    const part = least(amount, share.amount);
    amount -= part;
    return part > 0n ? { ...share, amount: part } : [];
  });
}

function chronologically(left: Change, right: Change) {
  return left.day.localeCompare(right.day) || left.order - right.order;
}
