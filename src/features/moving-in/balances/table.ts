import { describeColumn, type Mapping } from '../../spreadsheets/mapping';
import type { Table, TableField } from '../../spreadsheets/table';
import { fold, wordSet } from '../../spreadsheets/words';
import { CURRENCY, NAMES, SIDE } from '../shared-fields';

const ACCOUNTS =
  'account, ledger account, Konto, Sachkonto, compte, cuenta, conto, rekening, grootboekrekening, grootboek';

const OPENING = /opening|beginning|initial|inicial|iniziale|anfang|eröffnung|vortrag|\bEB\b|begin|ouverture/i;

const fields = {
  code: {
    label: 'Account code or number',
    kind: 'text',
    headings: [
      'account code, code, nominal code, N/C, código, código de cuenta, codice, codice conto',
      `account number, account no, account nr, number, no, nr, Kontonummer, Konto-Nr, Nummer, numéro de compte, n° de compte, n° compte,
       nº compte, numéro, número de cuenta, nº cuenta, numero conto, rekeningnummer, grootboeknummer`,
      '',
      ACCOUNTS,
    ],
  },
  name: {
    label: 'Account name',
    kind: 'text',
    headings: [
      `account name, account full name, Kontobezeichnung, Kontoname, libellé du compte, intitulé du compte, nom du compte, nombre de la cuenta,
       nome conto, rekeningnaam`,
      `${NAMES}, full name, Bezeichnung, Beschriftung, libellé, intitulé, denominación, título`,
      '',
      '',
      'description, Beschreibung, descripción, descrizione, omschrijving',
    ],
  },
  number: { label: 'Account number, beside a code', kind: 'text', headings: ['', '', 'number, account number'] },
  type: {
    label: 'Account type',
    kind: 'text',
    headings: [
      'account type, Kontoart, Kontotyp, type de compte, tipo de cuenta, tipo conto, rekeningsoort',
      'type, Typ, Art, tipo, soort',
      'account class, class',
    ],
  },
  debit: {
    label: 'Debit',
    kind: 'number',
    positiveSide: 'debit',
    headings: [
      `debit year to date, YTD debit, closing debit, closing balance debit, debit balance, Saldo Soll, Sollsaldo, solde débiteur, solde débit,
       saldo deudor, saldo dare, saldo debet`,
      'debit, debits, debit amount, Dr, Soll, debe, dare, debet',
    ],
  },
  credit: {
    label: 'Credit',
    kind: 'number',
    positiveSide: 'credit',
    headings: [
      `credit year to date, YTD credit, closing credit, closing balance credit, credit balance, Saldo Haben, Habensaldo, solde créditeur,
       solde crédit, saldo acreedor, saldo avere, saldo credit`,
      'credit, credits, credit amount, Cr, Haben, haber, avere',
    ],
  },
  balance: {
    label: 'Balance, debits above zero',
    kind: 'number',
    positiveSide: 'debit',
    headings: [
      'closing balance, ending balance, Endsaldo, Schlusssaldo, solde final, saldo final, saldo finale, eindsaldo',
      'balance, net balance, Saldo, solde',
      'amount, Betrag, montant, importe, importo, bedrag',
    ],
  },
  side: SIDE,
  currency: CURRENCY,
} satisfies Record<string, TableField>;

export type BalanceField = keyof typeof fields;

export const BALANCE_TABLE: Table<BalanceField> = {
  fields,
  completeMapping(mapping) {
    // QuickBooks gives the accounts' column no heading.
    const [first] = mapping.undecided('text');
    if (!mapping.has('code') && !mapping.has('name')) {
      if (first?.heading === '') mapping.infer('name', first);
      else mapping.require('name');
    }
    // Beside a column of codes, "Account" has the names.
    const named = mapping.undecided('text').find(({ heading }) => wordSet(ACCOUNTS).has(fold(heading)));
    if (named && !mapping.has('name')) mapping.infer('name', named);
    if (!mapping.has('debit') && !mapping.has('credit')) mapping.require('balance');
    else if (!mapping.has('balance')) askAboutMovements(mapping);
  },
};

/** Beside an opening balance, debit and credit are mostly the period's movements, which balance just as well. */
function askAboutMovements(mapping: Mapping<BalanceField>): void {
  const opening = mapping.undecided('number').filter(({ heading }) => OPENING.test(heading));
  if (!opening[0]) return;
  mapping.questions.push({
    about: 'columns',
    message: `Beside ${describeColumn(opening[0])}, debit and credit may be movements. If they are, export the closing balances.`,
    answers: [
      {
        label: 'They are the closing balances',
        layout: { columns: opening.map(({ number }) => ({ number, field: null })) },
      },
    ],
  });
}
