import { type Currency, parseCurrency } from '../../../../platform/values/currency';
import { type Day, parseDay } from '../../../../platform/values/dates';
import { abs } from '../../../../platform/values/decimal';
import { BadInputError } from '../../../../platform/values/errors';
import { readAmount, textOrNull } from '../values';
import type { XmlElement } from './xml';

/** Of an entry or a balance. `CdtDbtInd` is the real direction, also of a reversal. */
export function signedAmountOf(element: XmlElement): { amount: bigint; currency: Currency } {
  const [amount, direction] = [element.first('Amt'), element.value('CdtDbtInd')];
  if (!amount?.currency) throw new BadInputError('The amount (Amt) or its currency (Ccy) is missing.');
  if (direction !== 'CRDT' && direction !== 'DBIT') throw new BadInputError('CdtDbtInd must be CRDT or DBIT.');
  const currency = parseCurrency(amount.currency);
  const stated = readAmount(amount.text.trim(), currency);
  if (stated < 0n && direction === 'CRDT') throw new BadInputError('A credit (CRDT) cannot be negative.');
  return { amount: direction === 'DBIT' ? -abs(stated) : stated, currency };
}

/** The day as the bank wrote it, whatever time and zone follow. */
export function dayOf(element: XmlElement, name: string): Day | null {
  const text = element.value(name, 'Dt') ?? element.value(name, 'DtTm');
  return text ? parseDay(text.slice(0, 10)) : null;
}

export function accountNumberOf(account: XmlElement | undefined): string | null {
  const id = account?.first('Id');
  return textOrNull(id?.value('IBAN') ?? id?.value('Othr', 'Id') ?? id?.value('BBAN') ?? id?.value('PrtryAcct', 'Id'));
}

export function isTrue(text: string | undefined): boolean {
  return text === 'true' || text === '1';
}

export function isFalse(text: string | undefined): boolean {
  return text === 'false' || text === '0';
}
