// Each function takes an identifier as people type it, and gives its one spelling, or undefined if it is not one.
import { isBIC } from 'class-validator';
import { readCountry } from './country';
import { isIban } from './iban';

/** Northern Ireland, and firms from outside that are registered for the EU's One Stop Shop. */
const OTHER_VAT_PREFIXES = ['XI', 'EU'];
const VAT_PREFIXES: Partial<Record<string, string>> = { GR: 'EL' };
/** What letterheads put before a VAT id. These would pass for the codes of the Vatican, Tuvalu, Bhutan and the USA. */
const VAT_LABEL = /^(?:VAT|TVA|BTW|UST)(?:IDENTNR|IDNR|ID|NUMBER|NUMMER|NO|NR)?:?/;

function compact(text: string): string {
  return text.replace(/[\s.\p{Dash}\p{Cf}]/gu, '').toUpperCase();
}

/** Only the form is checked. Whether the id was issued is for the tax office to say. */
export function readVatId(text: string): string | undefined {
  const [, typed = '', rest] =
    /^([A-Z]{2})((?=.*\d)[0-9A-Z+*]{2,18})$/.exec(compact(text).replace(VAT_LABEL, '')) ?? [];
  const prefix = OTHER_VAT_PREFIXES.includes(typed) ? typed : readCountry(typed);
  return prefix && `${VAT_PREFIXES[prefix] ?? prefix}${rest ?? ''}`;
}

export function readIban(text: string): string | undefined {
  const iban = compact(text).replace(/^IBAN:?/, '');
  return isIban(iban) ? iban : undefined;
}

export function readBic(text: string): string | undefined {
  const bic = compact(text);
  return isBIC(bic) ? bic : undefined;
}

/** A scheme of the EAS code list and an id. Peppol's directory shows it after a prefix, and in lower case. */
export function readElectronicAddress(text: string): string | undefined {
  const [, scheme, id] = /^(?:iso6523-actorid-upis::)?(\d{4}|[a-z]{2}) *:([!-~ ]+)$/i.exec(text.trim()) ?? [];
  if (!scheme || !id) return undefined;
  const address = `${scheme.toUpperCase()}:${id.replaceAll(' ', '')}`;
  return address.startsWith('EM:') ? address : address.toUpperCase();
}
