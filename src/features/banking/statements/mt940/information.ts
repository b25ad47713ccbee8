// Field 86 is free text, into which banks have fitted structures of their own.
import { getOrCreate } from '../../../../platform/values/collections';
import type { PaymentDetails } from '../statement';
import { cleanText, referenceOrNull, textOrNull, unwrap } from '../values';

export type Information = Pick<PaymentDetails, 'text'> & Partial<PaymentDetails>;

const LINE_LENGTH = 65;
const TAG_LENGTH = ':86:'.length;
const SUBFIELD_LENGTH = 27;
/** The German codes for returned direct debits and transfers. */
const RETURN_CODES = ['108', '109', '159', '181', '184'];
const SEPA_KEYWORD = /(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|IBAN|BIC|PURP)\+/;
const CODE_WORD =
  /\/(ACCW|ADDR|BENM|BIC|CHGS|CNTP|CSID|EREF|EXCH|IBAN|IREF|ISDT|MARF|NAME|OCMT|ORDP|PREF|PURP|REMI|RTRN|SVCL|TRCD|TRTP|ULTB|ULTC|ULTD)(?=\/)/;

export function readInformation(lines: readonly string[]): Information {
  const joined = lines.join('').trim();
  const [, code, separator] = /^(\d{3})([?>~<^])\d\d/.exec(joined) ?? [];
  if (code && separator) return readSubfields(joined, code, separator);
  if (joined.search(CODE_WORD) === 0) return readCodeWords(joined);
  // Some banks count the tag as part of the first line.
  const isFull = ({ length }: string, index: number): boolean =>
    length === LINE_LENGTH || (index === 0 && length === LINE_LENGTH - TAG_LENGTH);
  return { text: cleanText(unwrap(lines, isFull)) };
}

/** `166?00GUTSCHRIFT?20EREF+…?21SVWZ+…?31DE89…?32Name`, as in Germany, Austria and Poland. */
function readSubfields(text: string, code: string, separator: string): Information {
  const subfields = new Map<string, string[]>();
  const purpose: string[] = [];
  for (const [number, value] of pairs(text.split(new RegExp(`\\${separator}(\\d\\d)`)))) {
    (/^(2\d|6[0-5])$/.test(number) ? purpose : getOrCreate(subfields, number, () => [])).push(value);
  }
  const first = (number: string): string => subfields.get(number)?.[0] ?? '';
  const isFull = (piece: string): boolean => piece.length >= SUBFIELD_LENGTH;
  // SEPA's texts run on from one subfield to the next, though a space at the end of one may have been dropped.
  const runsOn = (piece: string): boolean => piece.length !== SUBFIELD_LENGTH - 1;
  const parts = unwrap(purpose, SEPA_KEYWORD.test(purpose.join('')) ? runsOn : isFull).split(SEPA_KEYWORD);
  const sepa = firstOfEach(pairs(parts));
  const remittance = pairs(parts).flatMap(([keyword, value]) => (keyword === 'SVWZ' ? [value] : []));
  return {
    text: cleanText(parts[0], remittance.join(' ')) || cleanText(first('00'), unwrap(purpose, isFull)),
    counterparty: textOrNull(unwrap([first('32'), first('33')], isFull)),
    counterpartyAccount: textOrNull(first('38') || first('31') || sepa.get('IBAN')),
    endToEndId: referenceOrNull(sepa.get('EREF')),
    isReturn: RETURN_CODES.includes(code),
  };
}

/** `/EREF/…/NAME/…/REMI/…`, as SWIFT suggests and Dutch banks do. */
function readCodeWords(text: string): Information {
  const words = firstOfEach(pairs(text.split(CODE_WORD)).map(([word, value]) => [word, value.replace(/^\/|\/$/g, '')]));
  const [account, , name] = words.get('CNTP')?.split('/') ?? [];
  const remittance = words.get('REMI')?.replace(/^(USTD\/\/?|STRD\/\w*\/)/, '');
  const counterparty = textOrNull(name ?? words.get('NAME') ?? words.get('ORDP') ?? words.get('BENM'));
  return {
    text: cleanText(remittance) || cleanText(words.get('TRTP') ?? (counterparty ? '' : text)),
    counterparty,
    counterpartyAccount: textOrNull(account ?? words.get('IBAN')),
    endToEndId: referenceOrNull(words.get('EREF')),
    isReturn: words.has('RTRN'),
  };
}

/** Each name and its value, from a text that was split at names. */
function pairs(parts: readonly string[]): [string, string][] {
  return parts.flatMap((name, index) => (index % 2 === 1 ? [[name, parts[index + 1] ?? '']] : []));
}

function firstOfEach(entries: [string, string][]): Map<string, string> {
  return new Map(entries.toReversed());
}
