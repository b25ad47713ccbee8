import { formatIban } from '../../platform/values/party';
import { localeOf } from './locale';
import type { PrintableInvoice } from './printable';
import { oneLine } from './text';

const EEA = 'AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK'.split(' ');
/** A transfer to one of these needs the BIC. */
const REST_OF_SEPA = 'AD AL CH GB GI MC MD ME MK RS SM VA'.split(' ');

const MAX_NAME_LENGTH = 70;
const MAX_REFERENCE_LENGTH = 140;
/** What a QR code of version 13 holds at level M. */
const MAX_PAYLOAD_BYTES = 331;
/** From 0.01 to 999999999.99. */
const PAYABLE = /^(?!0\.00$)\d{1,9}\.\d\d$/;

/** What a transfer needs to know of an invoice. */
export interface Transfer extends Pick<PrintableInvoice, 'bankDetails' | 'currency' | 'number' | 'language'> {
  balance: { due: string } | null;
}

/** What a payer types into a transfer. */
export function transferFacts({ bankDetails, number, language }: Transfer): [label: string, value: string][] {
  if (!bankDetails) return [];
  const { words } = localeOf(language);
  const fact = (label: string, value?: string | null): [string, string][] => (value ? [[label, oneLine(value)]] : []);
  return [
    ...fact(words.accountHolder, bankDetails.holder),
    ...fact('IBAN', formatIban(bankDetails.iban)),
    ...fact('BIC', bankDetails.bic),
    ...fact(words.paymentReference, number),
  ];
}

/** Those facts, and then the tenant's own instructions. Empty if there is neither. */
export function howToPay(invoice: PrintableInvoice): string {
  const transfer = transferFacts(invoice).map((fact) => localeOf(invoice.language).labelled(...fact));
  return [transfer.join('\n'), invoice.paymentInstructions].filter(Boolean).join('\n\n');
}

/** A SEPA transfer of what is due, by version 002 of the guideline EPC069-12. Null if it could not be made so. */
export function epcPayload({ bankDetails, balance, currency, number }: Transfer): string | null {
  if (!bankDetails || !balance || number === null || currency !== 'EUR' || !PAYABLE.test(balance.due)) return null;
  const { iban, bic, holder } = bankDetails;
  const country = iban.slice(0, 2);
  if (!EEA.includes(country) && !(bic && REST_OF_SEPA.includes(country))) return null;

  const name = Array.from(oneLine(holder)).slice(0, MAX_NAME_LENGTH).join('');
  const reference = oneLine(number);
  // 1 is UTF-8. The purpose and the structured reference stay empty.
  const payload = ['BCD', '002', '1', 'SCT', bic ?? '', name, iban, `EUR${balance.due}`, '', '', reference].join('\n');
  return reference.length <= MAX_REFERENCE_LENGTH && Buffer.byteLength(payload) <= MAX_PAYLOAD_BYTES ? payload : null;
}
