import { type Currency, parseCurrency } from '../../../../platform/values/currency';
import { type Day, parseDay } from '../../../../platform/values/dates';
import { BadInputError, quote } from '../../../../platform/values/errors';
import { type StatementBalance, type StatementLine, statementLine } from '../statement';
import { cleanText, readAmount, readSideAmount, referenceOrNull } from '../values';
import { readInformation } from './information';

const BALANCE = /^([CD])(\d{6})([A-Z]{3})?(\d[\d,.]*)/;
/** Value date, entry date, direction, the currency's last letter, amount, type (which some banks omit) and references. */
const ENTRY = /^(\d{6})(\d{4}| {4})?(R?[CD])[A-Z]?(\d[\d,.]*) ?(?:(?=NONREF|\/\/|$)|[A-Z](.{0,3}))(.*)$/;
/** In place of the account owner's reference, these say that field 86 has it. */
const SEE_INFORMATION = /^(EREF|KREF|MARF|PREF)\+?$/;
const IBAN = /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/;

/** Field 60 or 62. Some banks leave the currency out of the second. */
export function readBalance(text: string, known?: Currency): { balance: StatementBalance; currency: Currency } {
  const [, direction, date, code = known, digits] = BALANCE.exec(text.trim()) ?? [];
  if (!date || !code || !digits) throw new BadInputError(`${quote(text)} is not a balance, such as C260131EUR1234,56.`);
  const currency = parseCurrency(code);
  const amount = readAmount(digits, currency);
  return {
    balance: { day: readDay(yearOf(date), date.slice(2)), amount: direction === 'D' ? -amount : amount },
    currency,
  };
}

/** Field 61, with the lines of the field 86 that follows it. */
export function readEntry([first = '', ...more]: string[], information: string[], currency: Currency): StatementLine {
  const [, valueDate, entryDate, direction = '', digits, type, references = ''] = ENTRY.exec(first.trim()) ?? [];
  if (!valueDate || !digits) throw new BadInputError(`${quote(first)} is not an entry, such as 2601310131C12,50NTRF.`);
  const amount = readAmount(digits, currency);
  const valueOn = readDay(yearOf(valueDate), valueDate.slice(2));
  const [ownReference = '', bankReference] = references.split('//', 2).map((each) => each.trim());
  const supplement = cleanText(more.join(' '));
  const details = readInformation(information);

  const both = more.join('') + information.join('');
  const [instructed, charges] = [/\/OCMT\/([A-Z]{3})([\d,.]+)/, /\/CHGS\/([A-Z]{3})([\d,.]+)/].map((pattern) => {
    const [, code, sideDigits] = pattern.exec(both) ?? [];
    return code && sideDigits ? readSideAmount(sideDigits, code) : null;
  });
  return statementLine({
    bookedOn: entryDate?.trim() ? nearestDay(entryDate, valueOn) : valueOn,
    valueOn,
    // RC reverses a credit, so it is a debit.
    amount: direction === 'D' || direction === 'RC' ? -amount : amount,
    bankReference: referenceOrNull(bankReference),
    counterparty: details.counterparty,
    counterpartyAccount: details.counterpartyAccount ?? [supplement, ownReference].find((each) => IBAN.test(each)),
    text: details.text || (IBAN.test(supplement) ? '' : supplement),
    endToEndId:
      details.endToEndId ??
      (SEE_INFORMATION.test(ownReference) || IBAN.test(ownReference) ? null : referenceOrNull(ownReference)),
    isReturn: direction.startsWith('R') || type === 'RTI' || details.isReturn,
    charges: charges?.currency === currency ? charges.amount || null : null,
    instructed: instructed?.currency === currency ? null : instructed,
  });
}

/** SWIFT's two digits stand for 1980 to 2079. */
function yearOf(date: string): number {
  const year = Number(date.slice(0, 2));
  return year + (year < 80 ? 2000 : 1900);
}

/** The entry date has no year, and may lie across New Year from the value date. */
function nearestDay(monthAndDay: string, valueOn: Day): Day {
  const months = Number(monthAndDay.slice(0, 2)) - Number(valueOn.slice(5, 7));
  return readDay(Number(valueOn.slice(0, 4)) - Math.trunc(months / 7), monthAndDay);
}

function readDay(year: number, monthAndDay: string): Day {
  // Banks that reckon interest in months of 30 days date it on 30 February.
  const isEndOfFebruary = monthAndDay === '0229' || monthAndDay === '0230';
  const day = isEndOfFebruary ? new Date(Date.UTC(year, 2, 0)).getUTCDate() : monthAndDay.slice(2);
  return parseDay(`${year}-${monthAndDay.slice(0, 2)}-${day}`);
}
