// An entry (Ntry) is one line. It may have the details (TxDtls) of one payment, or of each in a batch.
import { pluck } from '../../../../platform/values/collections';
import type { Currency } from '../../../../platform/values/currency';
import { sum } from '../../../../platform/values/decimal';
import { BadInputError, quote } from '../../../../platform/values/errors';
import { type BatchItem, type PaymentDetails, type StatementLine, statementLine } from '../statement';
import { cleanText, readSideAmount, referenceOrNull, textOrNull, unwrap } from '../values';
import { accountNumberOf, dayOf, isFalse, isTrue, signedAmountOf } from './values';
import type { XmlElement } from './xml';

/** A returned transfer, and an unpaid or a reversed direct debit. */
const RETURN_CODES = ['RRTN', 'UPDD', 'PRDD'];
const NOT_BOOKED = ['PDNG', 'INFO', 'FUTR'];
/** `Ustrd` holds 140 characters, and some banks cut it into lines of 35. */
const FULL_LENGTHS = [35, 140];
/** A larger batch's texts are left to its items. */
const MAX_QUOTED_ITEMS = 20;

export interface Details extends PaymentDetails {
  /** Null if the bank gives none in the entry's currency. */
  amount: bigint | null;
  bankReference: string | null;
}

export function isBooked(entry: XmlElement): boolean {
  const status = entry.value('Sts', 'Cd') ?? entry.value('Sts', 'Prtry') ?? entry.value('Sts') ?? '';
  if (status === 'BOOK' || NOT_BOOKED.includes(status)) return status === 'BOOK';
  throw new BadInputError(`The status (Sts) is ${quote(status)}, which does not say whether the entry is booked.`);
}

export function readEntry(entry: XmlElement, details: Details[]): { line: StatementLine; currency: Currency } {
  const { amount, currency } = signedAmountOf(entry);
  const valueOn = dayOf(entry, 'ValDt');
  const bookedOn = dayOf(entry, 'BookgDt') ?? valueOn;
  if (!bookedOn) throw new BadInputError('The entry has no booking date (BookgDt).');

  const single = details.length === 1 ? details[0] : undefined;
  const items = single ? [] : itemsOf(details, amount);
  const quoted = items.length > MAX_QUOTED_ITEMS ? [] : pluck(details, 'text');
  const line = statementLine({
    bookedOn,
    valueOn,
    amount,
    bankReference: referenceOrNull(entry.value('AcctSvcrRef')) ?? single?.bankReference,
    counterparty: single?.counterparty,
    counterpartyAccount: single?.counterpartyAccount,
    text: quoted.filter(Boolean).join('; ') || cleanText(entry.value('AddtlNtryInf')),
    endToEndId: single?.endToEndId,
    isReturn: isReturn(entry) || single?.isReturn,
    charges: single?.charges ?? chargesOf(entry, currency),
    instructed: single?.instructed ?? instructedOf(entry, currency),
    items: items.length > 0 ? items : undefined,
  });
  return { line, currency };
}

/** None unless they add up, since the line is booked by them. */
function itemsOf(details: Details[], total: bigint): BatchItem[] {
  const items = details.flatMap(({ amount, bankReference, ...item }) => (amount === null ? [] : [{ ...item, amount }]));
  return items.length === details.length && sum(items, (item) => item.amount) === total ? items : [];
}

export function readDetails(details: XmlElement, entry: XmlElement, ownAccount: string): Details {
  const currency = entry.first('Amt')?.currency;
  const isDebit = (details.value('CdtDbtInd') ?? entry.value('CdtDbtInd')) === 'DBIT';
  const isReturned = isReturn(entry) || isReturn(details);
  const stated = [
    details.first('Amt'),
    ...['TxAmt', 'CntrValAmt', 'InstdAmt'].map((name) => details.first('AmtDtls', name, 'Amt')),
  ].find((each) => each && each.currency === currency);
  const amount = sideAmountOf(stated)?.amount ?? null;
  // A return names the parties in the roles that they had in the payment.
  const { name, account } = counterpartyOf(details.first('RltdPties'), isDebit !== isReturned, ownAccount);
  return {
    amount: amount && (isDebit ? -amount : amount),
    bankReference: referenceOrNull(details.value('Refs', 'AcctSvcrRef')),
    counterparty: name,
    counterpartyAccount: account,
    text: remittanceOf(details) || cleanText(details.value('AddtlTxInf')),
    endToEndId: referenceOrNull(details.value('Refs', 'EndToEndId')),
    isReturn: isReturned,
    charges: chargesOf(details, currency),
    instructed: instructedOf(details, currency),
  };
}

function isReturn(element: XmlElement): boolean {
  return (
    isTrue(element.value('RvslInd')) ||
    element.first('RtrInf') !== undefined ||
    RETURN_CODES.includes(element.value('BkTxCd', 'Domn', 'Fmly', 'SubFmlyCd') ?? '')
  );
}

interface Party {
  name: string | null;
  account: string | null;
}

/** Banks differ on who is the debtor of a return, so the statement's own account outranks the roles. */
function counterpartyOf(parties: XmlElement | undefined, isCreditor: boolean, ownAccount: string): Party {
  const expected = partyOf(parties, isCreditor ? 'Cdtr' : 'Dbtr');
  if (!ownAccount || expected.account !== ownAccount) return expected;
  const other = partyOf(parties, isCreditor ? 'Dbtr' : 'Cdtr');
  return other.account === ownAccount ? expected : other;
}

function partyOf(parties: XmlElement | undefined, role: string): Party {
  const nameOf = (tag: string): string | undefined => parties?.value(tag, 'Nm') ?? parties?.value(tag, 'Pty', 'Nm');
  return {
    name: textOrNull(nameOf(role) ?? nameOf(`Ultmt${role}`)),
    account: accountNumberOf(parties?.first(`${role}Acct`)),
  };
}

function remittanceOf(details: XmlElement): string {
  const free = unwrap(pluck(details.all('RmtInf', 'Ustrd'), 'text'), (piece) => FULL_LENGTHS.includes(piece.length));
  const structured = details
    .all('RmtInf', 'Strd')
    .flatMap((part) => [part.all('RfrdDocInf', 'Nb'), part.all('CdtrRefInf', 'Ref'), part.all('AddtlRmtInf')].flat());
  return cleanText(free, pluck(structured, 'text').join(' '));
}

/** Version 02 repeats `Chrgs`. Later ones have records in it, or just a total. */
function chargesOf(element: XmlElement, currency: string | undefined): bigint | null {
  const records = element.all('Chrgs', 'Rcrd');
  const amounts = (records.length > 0 ? records : element.all('Chrgs'))
    .filter((charge) => !isFalse(charge.value('ChrgInclInd')))
    .map((charge) => sideAmountOf(charge.first('Amt') ?? charge.first('TtlChrgsAndTaxAmt')));
  return sum(amounts, (charge) => (charge && charge.currency === currency ? charge.amount : 0n)) || null;
}

function instructedOf(element: XmlElement, currency: string | undefined): PaymentDetails['instructed'] {
  const amounts = [element.first('AmtDtls', 'InstdAmt', 'Amt'), element.first('AmtDtls', 'TxAmt', 'Amt')];
  return sideAmountOf(amounts.find((each) => each && each.currency !== currency));
}

function sideAmountOf(element: XmlElement | undefined): PaymentDetails['instructed'] {
  return element?.currency ? readSideAmount(element.text.trim(), element.currency) : null;
}
