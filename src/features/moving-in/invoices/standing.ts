// What the words in the columns for a document's status and kind mean, in the languages of our documents.
import { plainWords } from '../spelling';

export type Standing = 'open' | 'partly paid' | 'paid' | 'not owed';
export type DocumentKind = 'invoice' | 'credit' | 'no sale';

/** The first that fits counts, since "not paid" has "paid" in it. */
const STANDINGS: [Standing, RegExp][] = [
  ['partly paid', /\b(part|teil|anbezahlt|parcial|parzial|deels|gedeeltelijk|acompte)/],
  [
    'not owed',
    /\b(draft|void|cancel|deleted|written off|uncollectible|submitted|awaiting approval|credited|entwurf|storn|abgeschrieben|brouillon|annul|borrador|anulad|bozza|concept|geannuleerd)/,
  ],
  ['paid', /^(paid|bezahlt|payee?|reglee?|pagad[ao]|pagat[ao]|betaald) (late|overdue|after|nach|en retard)\b/],
  [
    'open',
    /\b(not|nicht|non|no|niet|un|open|sent|due|overdue|late|awaiting|authori[sz]ed|approved|outstanding|pending|issued|viewed|offen|versendet|ouverte?|envoyee?|retard|attente|a payer|pendiente|por cobrar|da (pagare|incassare)|te betalen|verzonden|vervallen)\b|\b(unpaid|unbezahlt|(ue?ber)?fae?llig|impay|echu|impagad|vencid|abiert|enviad|emitid|scadut|apert|inviat|emess|insolut|openstaand|onbetaald)/,
  ],
  [
    'paid',
    /\b(paid|settled|closed|deposited|bezahlt|beglichen|ausgeglichen|payee?|reglee?|soldee?|pagad[ao]|cobrad[ao]|pagat[ao]|saldat[ao]|incassat[ao]|betaald|voldaan)\b/,
  ],
];

/** "Crédito" alone, like "credit sale", is an invoice that is paid later. */
const KINDS: [DocumentKind, RegExp][] = [
  [
    'no sale',
    /\b(bill|accpay\w*|purchase|estimate|quote|pro ?forma|angebot|eingangsrechnung|devis|presupuesto|preventivo|offerte|inkoop\w*)\b/,
  ],
  ['credit', /credit(?!o? (card|sale)|o$)|nota (de |di )?credito|gutschrift|avoir|abono/],
  // Sage's sales credit, payment on account and receipt.
  ['credit', /^s[car]$/],
  // An invoice for a down payment is no payment.
  ['invoice', /(invoice|rechnung|factuur)$|^(factur[ae]|fattura)/],
  ['credit', /payment|zahlung|paiement|reglement|\bpago|pagamento|betaling/],
];

export function standingIn(text: string): Standing | undefined {
  return meaningOf(STANDINGS, text);
}

/** One of no known kind is owed if its amount is above zero. */
export function documentKindIn(text: string): DocumentKind | undefined {
  return meaningOf(KINDS, text);
}

function meaningOf<Meaning>(meanings: [Meaning, RegExp][], text: string): Meaning | undefined {
  const words = text && plainWords(text);
  return meanings.find(([, pattern]) => pattern.test(words))?.[0];
}
