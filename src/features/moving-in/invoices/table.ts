import type { Table, TableField } from '../../spreadsheets/table';
import { fold } from '../../spreadsheets/words';
import {
  BUYER_REFERENCE,
  COMPANIES,
  CURRENCY,
  CUSTOMER_NAMES,
  CUSTOMER_NUMBERS,
  CUSTOMERS,
  EMAILS,
  NAMES,
  SIDE,
  TAX_CATEGORY,
  TERMS,
} from '../shared-fields';
import { beginsAsTotal } from '../spelling';

function field(kind: TableField['kind'], label: string, ...headings: string[]): TableField {
  return { label, kind, headings, ...(kind === 'number' && { positiveSide: 'debit' }) };
}

const WITHOUT_TAX = /\b(excl?|excluding|ex|net|netto|HT|sin IVA)\b/i;

const fields = {
  number: {
    ...field(
      'text',
      'Invoice number',
      `invoice number, invoice no, invoice nr, invoice num, Rechnungsnummer, Rechnungs-Nr, Rechnung Nr, Re-Nr, numéro de facture,
       n° de facture, nº de facture, n° facture, nº facture, numéro facture, número de factura, nº factura, nº de factura,
       n° factura, n° de factura, numero fattura, n. fattura, nr fattura, factuurnummer, factuurnr`,
      'number, num, no, nr, document number, doc number, Nummer, Belegnummer, Beleg-Nr, numéro, numero documento',
      'invoice, Rechnung, facture, factura, fattura, factuur',
      'invoice id',
    ),
    isRequired: true,
  },
  customer: field(
    'text',
    'Customer',
    CUSTOMER_NAMES,
    CUSTOMERS,
    COMPANIES,
    'account name',
    'contact name, contact',
    NAMES,
  ),
  customerId: field('text', 'Customer number', CUSTOMER_NUMBERS, CUSTOMERS),
  email: field('text', "Customer's email", ...EMAILS),
  issuedOn: {
    ...field(
      'date',
      'Invoice date',
      `invoice date, issued on, issue date, date issued, date of issue, Rechnungsdatum, date de facture, date de la facture, date facture,
       date d'émission, fecha de factura, fecha factura, fecha de emisión, data fattura, data di emissione, data emissione, factuurdatum`,
      'issued, finalized at, document date, Belegdatum, data documento',
      'date, Datum, fecha, data',
      'created',
    ),
    isRequired: true,
  },
  dueOn: field(
    'date',
    'Due date',
    `due date, due on, date due, payment due, Fälligkeit, Fälligkeitsdatum, fällig am, fällig, échéance, date d'échéance, vencimiento,
     fecha de vencimiento, fecha vencimiento, scadenza, data di scadenza, data scadenza, vervaldatum, vervaldag`,
  ),
  paymentTermsDays: TERMS,
  amountDue: field(
    'number',
    'Amount due',
    // Stripe's "amount due" stays what it was, whatever is paid. QuickBooks' "open balance" is in the firm's currency.
    'amount remaining, foreign open balance',
    `amount due, invoice amount due, open balance, balance due, outstanding, amount outstanding, outstanding amount, open amount,
     due amount, offener Betrag, Restbetrag, Betrag offen, reste à payer, reste dû, montant dû, solde dû, restant dû, importe pendiente,
     saldo pendiente, importo residuo, importo dovuto, da incassare, openstaand bedrag, nog te betalen`,
    'balance, remaining, open, unpaid, offen, Saldo, solde, pendiente, residuo, openstaand',
  ),
  total: field(
    'number',
    'Total',
    'foreign amount, total in currency, total in currency signed',
    `invoice total, total amount, invoice amount, gross amount, total incl tax, total incl vat, amount incl tax,
     amount incl vat, Betrag brutto, Rechnungsbetrag, Bruttobetrag, Gesamtbetrag,
     total TTC, montant TTC, importe total, total factura, totale fattura, importo totale, totale documento, factuurbedrag, totaalbedrag,
     bedrag incl btw, totaal incl btw`,
    'total, gross, Brutto, Gesamt, Summe, totale, totaal',
    'amount, Betrag, montant, importe, importo, bedrag',
  ),
  amountPaid: field(
    'number',
    'Amount paid',
    `amount paid, invoice amount paid, paid amount, paid to date, bezahlter Betrag, bereits bezahlt, montant payé, montant réglé, déjà payé,
     importe pagado, importe cobrado, importo pagato, betaald bedrag, reeds betaald`,
    'paid, payments, bezahlt, gezahlt, payé, réglé, pagado, cobrado, pagato, incassato, betaald',
  ),
  paidOn: field(
    'date',
    'Paid in full on',
    `date paid, paid on, paid date, paid at, fully paid on date, bezahlt am, payé le, payée le, pagato il,
     betaald op`,
  ),
  side: SIDE,
  currency: CURRENCY,
  status: field(
    'text',
    'Status',
    'status, invoice status, payment status, Zahlungsstatus, statut, état, estado, stato',
  ),
  type: field('text', 'Kind of document', 'transaction type, document type, Belegart', 'type, Typ, Art, tipo, soort'),
  taxPercent: field(
    'text',
    'Tax rate',
    `tax percent, tax rate, tax %, vat rate, vat %, Steuersatz, MwSt-Satz, USt-Satz, MwSt %, USt %, taux de TVA, taux TVA, TVA %,
     tipo de IVA, IVA %, % IVA, aliquota IVA, aliquota, btw-tarief, btw-percentage, btw %`,
  ),
  taxCategory: TAX_CATEGORY,
  externalId: field('text', 'External id', 'external id'),
  buyerReference: BUYER_REFERENCE,
  purchaseOrder: field(
    'text',
    'Purchase order',
    'purchase order, PO number, PO, order number, Bestellnummer, bon de commande, número de pedido, numero ordine, ordernummer',
  ),
  lineAmount: field('text', "A line's amount, if each line has a row", 'line amount', 'unit amount, item total'),
};

export type InvoiceField = keyof typeof fields;

export const INVOICE_TABLE: Table<InvoiceField> = {
  fields,
  completeMapping(mapping) {
    const due = mapping.undecided().find(({ heading }) => fold(heading) === 'due');
    const meaning = due?.kind === 'date' ? 'dueOn' : 'amountDue';
    if (due && due.kind !== 'text' && due.kind !== 'empty' && !mapping.has(meaning)) mapping.infer(meaning, due);

    // A remark in brackets does not count in a heading, but this one matters.
    for (const column of [...mapping.columnsOf('total'), ...mapping.columnsOf('amountDue')])
      if (column.decidedBy === 'heading' && WITHOUT_TAX.test(column.heading)) mapping.release(column);

    // An amount under an unknown heading might be the net, or what was paid.
    if (!mapping.has('amountDue') && !mapping.has('total')) mapping.ask('amountDue', mapping.undecided('number'));

    // A report that is grouped by customer has their names as headings in its first column.
    const [first] = mapping.columns;
    const isGrouped = first && (first.heading === '' || first.samples.some(beginsAsTotal));
    if (!mapping.has('customerId') && !isGrouped) mapping.require('customer');
  },
};
