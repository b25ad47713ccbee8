import type { Wording } from './en';
import { UNIT_SYMBOLS } from './unit-symbols';

export const de: Wording = {
  usualLocale: 'de-DE',
  labelled: '{label}: {value}',

  invoice: 'Rechnung',
  // Not "Gutschrift", which in German VAT law is an invoice that the buyer issues.
  creditNote: 'Rechnungskorrektur',
  draftInvoice: 'Rechnungsentwurf',
  draft: 'Entwurf',
  cancelled: 'storniert',
  page: 'Seite {page} von {pages}',

  billTo: 'Rechnungsempfänger',
  creditTo: 'Empfänger',
  contact: 'Kontakt',
  phone: 'Telefon',
  vatId: 'USt-IdNr.',
  taxId: 'Steuernummer',
  registrationId: 'Registernummer',

  issueDate: 'Datum',
  dueDate: 'Fällig am',
  terms: 'Zahlungsziel',
  dueAtOnce: 'sofort',
  forInvoice: 'Zur Rechnung',
  invoiceDate: 'Rechnungsdatum',
  serviceDate: 'Leistungsdatum',
  servicePeriod: 'Leistungszeitraum',
  purchaseOrder: 'Bestellnummer',
  buyerReference: 'Ihre Referenz',

  description: 'Beschreibung',
  quantity: 'Menge',
  unitPrice: 'Einzelpreis',
  discount: 'Rabatt',
  tax: 'USt.',
  importedBalance: 'Offener Betrag der Rechnung {number}',
  amount: 'Betrag ({currency})',

  subtotal: 'Zwischensumme',
  platformFee: 'Plattformgebühr',
  taxOn: 'USt. {percent} auf {base}',
  includedTaxOn: 'Enthaltene USt. {percent} auf {base}',
  noTaxOn: 'Keine USt. auf {base} ({category})',
  pricesIncludeTax: 'Die Preise enthalten die Umsatzsteuer.',
  convertedTax: 'Die Umsatzsteuer von {tax} entspricht {converted}, zum Umrechnungskurs 1 {own} = {rate} {foreign}.',
  rounding: 'Rundung',
  total: 'Gesamtbetrag',
  paid: 'Bezahlt',
  credited: 'Gutgeschrieben',
  amountDue: 'Offener Betrag',
  totalCredited: 'Gutgeschrieben',

  note: 'Hinweis',
  reason: 'Grund',
  howToPay: 'Zahlungsinformationen',
  accountHolder: 'Kontoinhaber',
  paymentReference: 'Verwendungszweck',
  scanToPay: 'Zahlen mit Code',
  viewAndPay: 'Online ansehen und bezahlen',
  viewOnline: 'Online ansehen',
  sample: 'Muster',

  receipt: 'Zahlungsbestätigung',
  receivedFrom: 'Erhalten von',
  receivedOn: 'Erhalten am',
  amountReceived: 'Erhaltener Betrag',
  paymentId: 'Zahlungs-ID',
  acknowledgement: 'Am {receivedOn} haben wir {amount} für die Rechnung {number} erhalten. Vielen Dank.',

  categories: {
    EXEMPT: 'steuerfrei',
    REVERSE_CHARGE: 'Reverse Charge',
    INTRA_COMMUNITY: 'innergemeinschaftlich',
    EXPORT: 'Ausfuhr',
    OUT_OF_SCOPE: 'nicht steuerbar',
  },

  exemptions: {
    EXEMPT: 'Von der Umsatzsteuer befreit',
    REVERSE_CHARGE: 'Steuerschuldnerschaft des Leistungsempfängers',
    INTRA_COMMUNITY: 'Steuerfreie innergemeinschaftliche Lieferung (Artikel 138 der Richtlinie 2006/112/EG)',
    EXPORT: 'Steuerfreie Ausfuhrlieferung',
    OUT_OF_SCOPE: 'Nicht steuerbarer Umsatz',
  },

  units: {
    ...UNIT_SYMBOLS,
    C62: ['Einheit', 'Einheiten'],
    H87: ['Stück'],
    EA: ['Stück'],
    SET: ['Satz', 'Sätze'],
    PR: ['Paar'],
    LS: ['Pauschale', 'Pauschalen'],
    E48: ['Leistung', 'Leistungen'],
    IE: ['Person', 'Personen'],
    XPK: ['Packung', 'Packungen'],
    XBX: ['Karton', 'Kartons'],
    SEC: ['Sekunde', 'Sekunden'],
    MIN: ['Minute', 'Minuten'],
    HUR: ['Stunde', 'Stunden'],
    DAY: ['Tag', 'Tage'],
    WEE: ['Woche', 'Wochen'],
    MON: ['Monat', 'Monate'],
    QAN: ['Quartal', 'Quartale'],
    ANN: ['Jahr', 'Jahre'],
    E34: ['GB'],
    E35: ['TB'],
  },

  email: {
    invoiceSubject: 'Rechnung {number} von {seller}',
    reminderSubject: 'Zahlungserinnerung: Rechnung {number} von {seller} ist überfällig',
    creditNoteSubject: 'Rechnungskorrektur {number} von {seller}',
    greeting: 'Guten Tag,',
    invoice: 'anbei erhalten Sie die Rechnung {number} über {total}.',
    nothingDue: 'Es ist kein Betrag mehr offen.',
    reminder:
      'die Rechnung {number} über {total} war am {dueOn} fällig. Davon sind noch {due} offen. Eine Kopie finden Sie im Anhang.',
    importReminder:
      'die Rechnung {number} war am {dueOn} fällig. Davon sind noch {due} offen. Eine Übersicht finden Sie im Anhang.',
    justPaid:
      'Falls Sie inzwischen bezahlt haben, danken wir Ihnen. Betrachten Sie diese Erinnerung dann bitte als gegenstandslos.',
    creditNote: 'anbei erhalten Sie die Rechnungskorrektur {number} über {total} zur Rechnung {invoiceNumber}.',
    closing: 'Mit freundlichen Grüßen',
  },
};

/** Switzerland has another name for the tax, and no ß. */
export const swissGerman: Wording = {
  ...de,
  vatId: 'MWST-Nr.',
  tax: 'MWST',
  taxOn: 'MWST {percent} auf {base}',
  includedTaxOn: 'Enthaltene MWST {percent} auf {base}',
  noTaxOn: 'Keine MWST auf {base} ({category})',
  pricesIncludeTax: 'Die Preise enthalten die Mehrwertsteuer.',
  convertedTax: 'Die Mehrwertsteuer von {tax} entspricht {converted}, zum Umrechnungskurs 1 {own} = {rate} {foreign}.',
  exemptions: { ...de.exemptions, EXEMPT: 'Von der Mehrwertsteuer befreit' },
  email: { ...de.email, closing: 'Freundliche Grüsse' },
};
