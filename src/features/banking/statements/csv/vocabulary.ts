// The words by which a CSV file tells what a row is, in the languages of our documents.
import { isDay } from '../../../spreadsheets/days';
import type { Side } from '../../../spreadsheets/numbers';
import { fold, wordSet } from '../../../spreadsheets/words';

const DEBIT =
  wordSet(`d, dr, db, dbit, debit, debet, out, outgoing, withdrawal, s, Soll, Belastung, Ausgang, debe, cargo,
  débito, dare, addebito, uscita, af, expense, Ausgabe, dépense, gasto`);
const CREDIT = wordSet(`+, c, cr, crdt, credit, k, in, incoming, deposit, h, Haben, Gutschrift, Eingang, haber, abono,
  crédito, avere, accredito, entrata, bij, income, Einnahme, recette, ingreso`);
/** Kinds of payment that mostly go out. A direct debit may also be one that the firm collects. */
const MOSTLY_OUT =
  /\b(debit|débit|withdrawal|out|purchase|card payment|fees?|lastschrift|kartenzahlung|prélèvement|adeudo|addebito|incasso)\b/i;

/** The bank has not booked it yet, or never will. */
const UNBOOKED =
  wordSet(`pending, pdng, processing, reserved, authorised, authorized, authorisation, authorization, hold,
  on hold, uncleared, unposted, not booked, scheduled, declined, denied, rejected, failed, reverted, cancelled, canceled,
  vorgemerkt, Umsatz vorgemerkt, Vormerkung, offen, ausstehend, nicht gebucht, in Bearbeitung, abgelehnt, fehlgeschlagen,
  en attente, en cours, à venir, refusé, rejeté, annulé, pendiente, retenido, rechazado, cancelado, in sospeso, in attesa,
  non contabilizzato, da contabilizzare, autorizzato, rifiutato, annullato, in behandeling, in afwachting, gereserveerd,
  reservering, geweigerd, geannuleerd`);
const BOOKED =
  wordSet(`booked, book, posted, completed, complete, cleared, settled, executed, processed, done, paid, ok, sent,
  success, successful, approved, reconciled, gebucht, Umsatz gebucht, abgeschlossen, ausgeführt, comptabilisé, exécuté,
  effectué, terminé, validé, accepté, contabilizado, completado, realizado, contabilizzato, eseguito, completato, geboekt,
  verwerkt, voltooid, uitgevoerd, geaccepteerd`);
const PENDING_SECTION = wordSet(`pending, pending transactions, pending payments, vorgemerkte Umsätze, Vormerkungen,
  opérations en attente, opérations à venir, movimientos pendientes, movimenti non contabilizzati, reserveringen`);
const PENDING_TEXT = /^pending ?[:–-]|[([]pending[)\]]/i;

const LABELS = {
  opening: wordSet(`opening balance, beginning balance, starting balance, start balance, previous balance,
    balance brought forward, brought forward, balance b/f, Anfangssaldo, Anfangsbestand, Eröffnungssaldo, Startsaldo,
    alter Kontostand, alter Saldo, Saldovortrag, solde initial, ancien solde, solde précédent, solde d'ouverture,
    saldo inicial, saldo anterior, saldo iniziale, saldo contabile iniziale, saldo precedente, beginsaldo, vorig saldo`),
  closing: wordSet(`closing balance, ending balance, end balance, new balance, balance carried forward, carried forward,
    balance c/f, Endsaldo, Endbestand, Schlusssaldo, neuer Kontostand, neuer Saldo, solde final, nouveau solde,
    solde de clôture, saldo final, saldo finale, saldo contabile finale, eindsaldo, nieuw saldo`),
  interim: wordSet('daily balance, end of day balance, Kontostand, Tagessaldo, Zwischensaldo, saldo del día'),
  /** A payer may write just that, too. */
  unclear: wordSet('balance, account balance, current balance, available balance, Saldo, solde'),
};
/** The day in "Opening balance as of 1 March 2026". */
const FROM_THE_DAY = / (?:as of|as at|at|on|vom|am|per|zum|au|le|al|a|op) (.*\d.*)|[ :(]+\d{1,4}[./-]\d\d?[./-]\d.*/is;
const TOTAL =
  /^(?:(?:sub|grand |sous.)?total(?:s|e|es|i)?|totaux|(?:sub)?totaal|sum|(?:gesamt|zwischen|end)?summen?|gesamt(?:betrag)?|suma|somme)(?!\p{L})/iu;
const WHAT_IS_TOTALLED = wordSet(`amount, debits, credits, withdrawals, deposits, money in, money out, général, general,
  generale, Umsätze, des opérations, des débits, des crédits, movimientos, movimenti, transactions`);
const MAX_LABEL_LENGTH = 80;

export type BalanceLabel = keyof typeof LABELS;

export function sideNamed(text: string): Side | undefined {
  const word = fold(text);
  if (text === '-' || DEBIT.has(word)) return 'debit';
  return CREDIT.has(word) ? 'credit' : undefined;
}

export function soundsLikeMoneyOut(text: string): boolean {
  return MOSTLY_OUT.test(text);
}

export function statusNamed(text: string): 'booked' | 'unbooked' | undefined {
  const word = fold(text);
  if (UNBOOKED.has(word)) return 'unbooked';
  return BOOKED.has(word) ? 'booked' : undefined;
}

export function isMarkedPending(text: string): boolean {
  return PENDING_TEXT.test(text);
}

export function startsPendingSection(title: string): boolean {
  return PENDING_SECTION.has(fold(title));
}

export function balanceNamed(text: string): BalanceLabel | undefined {
  // Few cells get past this, and folding each would be slow.
  if (text.length > MAX_LABEL_LENGTH || !/balance|forward|sald|solde|stand/i.test(text)) return undefined;
  // "Balance on invoice 12" is a payer's text.
  const day = FROM_THE_DAY.exec(text)?.[1];
  if (day && !/^\d\d?[ ./-]/.test(day) && !isDay(day.replace(/:$/, ''))) return undefined;
  const label = fold(text.replace(FROM_THE_DAY, ''));
  return (Object.keys(LABELS) as BalanceLabel[]).find((name) => LABELS[name].has(label));
}

export function startsAsTotal(text: string): boolean {
  return TOTAL.test(text);
}

/** "Total credits" is one, and "Total Energies" is not. */
export function isTotal(text: string): boolean {
  if (!startsAsTotal(text)) return false;
  const rest = text.replace(TOTAL, '').replace(/[^\p{L}]/gu, '');
  return rest === '' || WHAT_IS_TOTALLED.has(fold(rest)) || sideNamed(rest) !== undefined;
}
