import { localeOf } from './locale';
import { isZero, type Paper, type PrintableInvoice } from './printable';

export function kindName({ kind, language }: Paper): string {
  return localeOf(language).words[kind];
}

/** "Invoice INV-000001", or "Draft invoice" before it has a number. */
export function documentTitle(printable: Paper): string {
  const { number, language } = printable;
  return number === null ? localeOf(language).words.draftInvoice : `${kindName(printable)} ${number}`;
}

export function pageLinkLabel({ balance, language }: PrintableInvoice): string {
  const { words } = localeOf(language);
  return balance && !isZero(balance.due) ? words.viewAndPay : words.viewOnline;
}

/** A number may hold any text. ASCII's punctuation, spaces and controls are not safe in a file's name. */
export function pdfFileName(printable: Paper): string {
  const name = documentTitle(printable) + (printable.kind === 'receipt' ? ` ${printable.receivedOn}` : '');
  return `${name.replace(/(?:[^\w.\P{ASCII}]|[\p{C}\p{Z}])+/gu, '-')}.pdf`;
}
