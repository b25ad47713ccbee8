import { total } from '../units';

export interface Party {
  customerId: string;
  currency: string;
}

export const REFUNDS_OWED = 'refunds-to-recover';
/** The firm has a `bank-fees` of its own, for what the clerk enters by hand. */
export const FEES = 'bank-fees-2';
/** What the firm gave of a currency for others, less what it got of it. */
export const EXCHANGED = 'currency-exchange';

/** What the customer was billed, less what they paid. A write-off does not change it. */
export function debtOf({ customerId }: Pick<Party, 'customerId'>) {
  return `debt of ${customerId}`;
}

/** What really happened, as dated changes to named figures. A figure with an account's code is its true balance. */
export class Facts {
  private readonly changes = new Map<string, { day: string; amount: bigint; soldOn?: string }[]>();

  /** What undoes a sale says when that was. */
  add(currency: string, day: string, amounts: Record<string, bigint>, soldOn?: string) {
    for (const [name, amount] of Object.entries(amounts)) {
      const key = `${currency} ${name}`;
      this.changes.set(key, [...(this.changes.get(key) ?? []), { day, amount, soldOn }]);
    }
  }

  /** Money from a customer, or if negative to them. */
  receive(payer: Party, accountCode: string, amount: bigint, day: string) {
    this.add(payer.currency, day, { [accountCode]: amount, collected: amount, [debtOf(payer)]: -amount });
  }

  undoneOn(day: string, currency: string, name: string) {
    const changes = this.changes.get(`${currency} ${name}`) ?? [];
    return changes.flatMap(({ soldOn, amount, ...change }) =>
      soldOn && change.day === day ? [{ soldOn, amount }] : [],
    );
  }

  on(day: string, currency: string, name: string) {
    const changes = this.changes.get(`${currency} ${name}`) ?? [];
    return total(changes.filter((change) => change.day <= day).map(({ amount }) => amount));
  }
}
