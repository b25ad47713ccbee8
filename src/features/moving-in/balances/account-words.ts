// What other systems call the kinds of account, in the languages of our documents.
import type { AccountType } from '../../ledger/account.entity';
import { CUSTOMER_CREDIT, RECEIVABLE } from '../../ledger/chart';
import { OPENING_BALANCES } from '../../invoices/accounts';
import { fold, wordSet } from '../../spreadsheets/words';
import { plainWords } from '../spelling';

/** The first that fits counts: sales tax is no revenue, and nor is the cost of sales. */
const TYPES: [AccountType, RegExp][] = [
  [
    'ASSET',
    /\b(assets?|receivables?|prepaid|prepayments?|deferred expenses?|inventory|aktiv\w*|actifs?|activ[ao]s?|attiv\w+|\w+vermogen)\b/,
  ],
  [
    'LIABILITY',
    /\b(liabilit\w+|payable|(deferred|unearned) (revenue|income)|credit card|gst|vat|sales tax|unpaid|passiv\w*|passifs?|pasivos?|verbindlichkeit\w*|fremdkapital|dettes?|schuld\w*|vreemd)\b/,
  ],
  ['EQUITY', /\b(equity|capital|capitaux|retained|\w*kapital|patrimonio|eigen vermogen)\b/],
  [
    'EXPENSE',
    /\b(expenses?|costs?|cogs|overheads?|depreciation|aufwand|aufwendung\w*|kosten|charges?|gastos?|cost[io]|lasten)\b/,
  ],
  [
    'REVENUE',
    /\b(revenues?|income|sales|ertrae?ge?|erloe?se?|umsatz|produits?|ingresos?|ricav[io]|opbrengst\w*|omzet)\b/,
  ],
  ['ASSET', /\b(bank|cash|banque|banco|banca)\b/],
];

const STANDARD_NAMES = {
  [RECEIVABLE]:
    wordSet(`accounts receivable, account receivable, A/R, receivables, trade receivables, debtors, trade debtors, debtors control,
    debtors control account, sales ledger control, Forderungen aus Lieferungen und Leistungen, Forderungen aus L+L, Forderungen aus LuL,
    Forderungen a. LL, Forderungen, Debitoren, clients, créances clients, clients et comptes rattachés, clientes, crediti verso clienti,
    crediti v/clienti, clienti, debiteuren, handelsdebiteuren`),
  [CUSTOMER_CREDIT]: wordSet(
    'customer credit, customer credits, Kundenguthaben, kreditorische Debitoren, clients créditeurs',
  ),
  [OPENING_BALANCES]: wordSet('opening balances, opening balance equity, opening bal equity'),
};

export function accountTypeIn(text: string): AccountType | undefined {
  const words = plainWords(text);
  return TYPES.find(([, pattern]) => pattern.test(words))?.[0];
}

/** The code of the account that has this job here, if it is one whose balance comes from the open invoices. */
export function standardCodeFor(name: string): string | undefined {
  // Such as "Accounts Receivable (A/R)".
  const plain = fold(name.replace(/\([^()]*\)/g, ''));
  return Object.entries(STANDARD_NAMES).find(([, names]) => names.has(plain))?.[0];
}
