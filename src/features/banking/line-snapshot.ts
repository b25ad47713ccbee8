import type { Snapshot } from '../../platform/writer/event.entity';
import type { BankLine } from './bank-line.entity';

export function lineSnapshot({ id, bankAccountId, bookedOn, currency, amount }: BankLine, details?: object): Snapshot {
  return { id, bankAccountId, bookedOn, currency, ...details, amounts: { amount: String(amount) } };
}
