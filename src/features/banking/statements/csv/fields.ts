// What a column of a bank's CSV file can hold, and its headings in English, German, French, Spanish, Italian and Dutch.
import type { Row } from '../../../spreadsheets/row';
import type { TableField } from '../../../spreadsheets/table';

export type BankField = keyof typeof FIELDS;
export type BankRow = Row<BankField>;

export const NET_AMOUNT = 'net, net amount, netto, neto';

export const FIELDS = {
  bookedOn: {
    label: 'Booking date',
    kind: 'date',
    headings: [
      `booking date, book date, booked on, booked at, date booked, posting date, post date, posted date, date posted,
       posted, posted on, posted transactions date, completed date, date completed, cleared date, clearing date,
       entry date, accounting date, processed date, process date, date processed,
       Buchungstag, Buchungsdatum, Buchung, Buch.-Datum, gebucht am, date comptable, date de comptabilisation,
       date compta, date de fin, fecha contable, f. contable, fecha de contabilización, fecha de finalización,
       data contabile, data di registrazione, data registrazione, data contabilizzazione, data di completamento,
       boekdatum, boekingsdatum, verwerkingsdatum, datum voltooid`,
      'date, Datum, fecha, data, date time, date and time',
      `transaction date, trans date, txn date, tran date, date of transaction, operation date, settlement date,
       payment date, Transaktionsdatum, Umsatzdatum, Umsatztag, Belegdatum, Abschlussdatum, date opération, date d'opération,
       date de l'opération, date op, dateOp, date de transaction, fecha operación, fecha de operación, fecha de la operación,
       f. operación, f. operativa, fecha movimiento, data operazione, data movimento, transactiedatum, uitvoeringsdatum`,
    ],
  },
  valueOn: {
    label: 'Value date',
    kind: 'date',
    headings: [
      `value date, value dt, interest date, Wertstellung, Wertstellungsdatum, Valutadatum, Valuta, Wert, date de valeur,
       date valeur, dateVal, valeur, fecha valor, fecha de valor, f. valor, data valuta, rentedatum`,
    ],
  },
  amount: {
    label: 'Amount',
    kind: 'number',
    positiveSide: 'credit',
    headings: [
      `amount, transaction amount, ${NET_AMOUNT}, gross, brutto, brut, bruto, lordo, Betrag, Umsatz, Buchungsbetrag,
       montant, montant de l'opération, montant de la transaction, importe, monto, importo, bedrag, transactiebedrag`,
      'value, sum, total, total amount, somme, cantidad, valor, ammontare',
    ],
  },
  debit: {
    label: 'Money out',
    kind: 'number',
    positiveSide: 'credit',
    headings: [
      `debit, debits, debit amount, amount debit, dr, money out, paid out, out, outflow, withdrawal, withdrawals,
       withdrawal amount, withdrawal amt, spent, Soll, Belastung, Belastungen, Lastschrift, Ausgang, Ausgänge, Ausgabe,
       Ausgaben, Auszahlung, montant débit, sortie, sorties, retrait, retraits, dépenses, cargo, cargos, debe, débito,
       débitos, retiro, retiros, gastos, dare, addebito, addebiti, uscita, uscite, af, debet, bedrag af, afschrijving, uit`,
    ],
  },
  credit: {
    label: 'Money in',
    kind: 'number',
    positiveSide: 'credit',
    headings: [
      `credit, credits, credit amount, amount credit, cr, money in, paid in, in, inflow, deposit, deposits,
       deposit amount, deposit amt, received, Haben, Gutschrift, Gutschriften, Eingang, Eingänge, Einnahme, Einnahmen,
       Einzahlung, montant crédit, entrée, entrées, dépôt, dépôts, recettes, abono, abonos, haber, crédito, créditos,
       depósito, depósitos, ingreso, ingresos, avere, accredito, accrediti, entrata, entrate, bij, bedrag bij, bijschrijving`,
    ],
  },
  direction: {
    label: 'Debit or credit',
    kind: 'text',
    headings: [
      `debit/credit, credit/debit, debit or credit, credit or debit, debit/credit indicator, credit debit indicator, d/c,
       c/d, dr/cr, cr/dr, direction, sign, in/out, Soll/Haben, Soll/Haben-Kennzeichen, s/h, sens, signo, debe/haber, segno,
       dare/avere, af/bij, bij/af, debet/credit, credit/debet`,
    ],
  },
  fee: {
    label: 'Fee, on top of the amount',
    kind: 'number',
    headings: ['fee, fees, Gebühr, Gebühren, frais, comisión, commissione, tariffa, kosten'],
  },
  includedFee: { label: 'Fee, within the amount', kind: 'number', headings: ['total fees'] },
  balance: {
    label: 'Balance',
    kind: 'number',
    positiveSide: 'credit',
    headings: [
      `balance, running balance, running bal, account balance, balance after, balance after transaction, closing balance,
       ledger balance, booked balance, Saldo, Kontostand, Saldo nach Buchung, Guthaben, solde, solde comptable,
       saldo contable, saldo contabile, saldo na mutatie, saldo na trn, saldo na boeking, eindsaldo`,
    ],
  },
  currency: {
    label: 'Currency',
    kind: 'text',
    headings: [
      'account currency, payment currency, Kontowährung',
      'currency, currency code, ccy, Währung, Whg, devise, monnaie, moneda, divisa, valuta, munt, muntsoort, valutacode',
    ],
  },
  status: {
    label: 'Booked or pending',
    kind: 'text',
    headings: ['status, state, transaction status, Buchungsstatus, statut, état, estado, stato'],
  },
  counterparty: {
    label: 'Other party',
    kind: 'text',
    headings: [
      `counterparty name, partner name, other party, payee/payer, payer/payee,
       Begünstigter/Zahlungspflichtiger, Auftraggeber/Empfänger, Empfänger/Auftraggeber, Auftraggeber/Begünstigter,
       Begünstigter/Auftraggeber, Empfänger/Zahlungspflichtiger, Name Zahlungsbeteiligter, Zahlungsbeteiligter,
       Partnername, Gegenpartei, Name Gegenkonto, contrepartie, nom de la contrepartie, nom contrepartie, tiers, contraparte,
       beneficiario/ordenante, ordenante/beneficiario, controparte, tegenpartij, naam tegenpartij,
       naam van de tegenpartij, naam tegenrekening, naam/omschrijving`,
      'name, nom, nombre, nome, naam, merchant, merchant name',
      'counterparty',
    ],
  },
  payer: {
    label: 'Payer',
    kind: 'text',
    headings: [
      `payer, payer name, sender, sender name, Auftraggeber, Zahlungspflichtiger, Zahlungspflichtige/r, Absender,
       donneur d'ordre, émetteur, payeur, ordenante, remitente, ordinante, mittente, opdrachtgever`,
    ],
  },
  payee: {
    label: 'Payee',
    kind: 'text',
    headings: [
      `payee, payee name, beneficiary, beneficiary name, recipient, Empfänger, Zahlungsempfänger, Zahlungsempfänger/in,
       Begünstigter, bénéficiaire, beneficiario, destinatario, begunstigde`,
    ],
  },
  counterpartyAccount: {
    label: 'Other party’s account',
    kind: 'text',
    headings: [
      `counterparty IBAN, counterparty account, counterparty account number, partner IBAN, Kontonummer/IBAN,
       IBAN Zahlungsbeteiligter, Gegenkonto, IBAN Gegenkonto, compte contrepartie, compte de la contrepartie,
       IBAN de la contrepartie, IBAN controparte, tegenrekening, tegenrekening IBAN/BBAN, tegenrekeningnummer,
       rekening tegenpartij, rekeningnummer tegenpartij`,
      'IBAN',
      'IBAN/Kontonummer',
      // Only beside a column with the name.
      'counterparty',
    ],
  },
  text: {
    label: 'Text',
    kind: 'text',
    isRepeated: true,
    headings: [
      `description, desc, transaction description, details, transaction details,
       narrative, narration, particulars, memo, text, booking text, message, purpose, reason, reference, payment reference,
       transaction reference, remittance information, invoice number, Verwendungszweck, Buchungstext, Beschreibung,
       Transaktionsbeschreibung, VWZ, Verwendungszweckzeile, Umsatztext, Avisierungstext, Mitteilung, Referenz, Zahlungsreferenz,
       Vorgang/Verwendungszweck, Buchungsdetails, Rechnungsnummer, libellé, libellé opération, libellé de l'opération,
       libellé simplifié, label, détail, détail de l'écriture, communication, communications, motif, informations complémentaires,
       concepto, descripción, detalle, referencia, movimiento, más datos, descrizione, descrizione operazione,
       descrizione completa, descrizione estesa, causale, dettagli, riferimento, omschrijving, 
       mededeling, mededelingen, vrije mededeling, gestructureerde mededeling, betalingskenmerk, beschrijving`,
    ],
  },
  bankReference: {
    label: 'Bank’s id',
    kind: 'text',
    headings: [
      `transaction id, bank reference, unique id, FITID, TransferWise id, Transaktions-ID, Transaktionscode,
       Transaktions-Nr., Bankreferenz, identifiant de transaction, id de transacción, id transazione, transactie-id`,
    ],
  },
  account: {
    label: 'Your account',
    kind: 'text',
    headings: [
      'own account, own IBAN, Auftragskonto, IBAN Auftragskonto, IBAN Auftraggeberkonto, IBAN Kontoinhaber, eigene IBAN, IBAN/BBAN, rekening',
    ],
  },
} satisfies Record<string, TableField>;
