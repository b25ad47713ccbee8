// What can be wrong with a trial balance although each of its rows is right.
import { groupBy, pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { abs, sum } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import type { UserError } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import { REVENUE, TAX_PAYABLE } from '../../invoices/accounts';
import { isControlAccount, RECEIVABLE } from '../../ledger/chart';
import { CASH } from '../../payments/accounts';
import { quoted } from '../../spreadsheets/words';
import type { ImportOptions } from '../importer';
import type { Balance } from './bring-balances';
import { type EarlierBalance, placeOf } from './earlier-balances';
import { findOwed, type Owed } from './owed';

const POSTED_TO = { ASSET: CASH, LIABILITY: TAX_PAYABLE, REVENUE };

export interface Findings {
  problems: UserError[];
  notes: string[];
}

export async function checkTotals(books: Books, balances: Balance[], options: ImportOptions): Promise<Findings> {
  const findings: Findings = { problems: [], notes: [] };
  const currencies = pluck(balances, 'currency');
  for (const [currency, some] of groupBy(balances, (balance) => balance.currency)) {
    checkDifference(findings, currency, some, options);
    checkReceivables(findings, currency, some, await findOwed(books, currency, currencies, options.effectiveOn));
  }
  findings.notes.push(...aboutStandardAccounts(balances));
  return findings;
}

function checkDifference(findings: Findings, currency: Currency, balances: Balance[], options: ImportOptions): void {
  const difference = sum(balances, ({ amount }) => amount);
  if (difference === 0n) return;
  const excess = `${difference > 0n ? 'Debits exceed credits' : 'Credits exceed debits'} by ${describeMoney(abs(difference), currency)}`;
  if (options.acceptsDifference) findings.notes.push(`${excess}, which goes to opening-balances.`);
  else {
    const message = `${excess}. Look for a missing row, or accept the difference, which then goes to opening-balances.`;
    findings.problems.push({ code: 'UNBALANCED_TRANSACTION', message, field: ['acceptsDifference'] });
  }
}

function checkReceivables(findings: Findings, currency: Currency, balances: Balance[], owed: Owed): void {
  const { amount: inBooks, withoutRate } = owed;
  const ofCustomers = balances.filter(({ accountCode }) => isControlAccount(accountCode));
  const inFile = sum(ofCustomers, ({ amount }) => amount);
  if (inFile === inBooks && withoutRate.length === 0) return;

  const allOwed = [{ amount: inBooks, currency }, ...withoutRate]
    .map((each) => describeMoney(each.amount, each.currency))
    .join(' and ');
  const twin = balances.find(({ account, amount }) => !account.id && account.type === 'ASSET' && amount === inBooks);
  if (twin && ofCustomers.length === 0) {
    const message = `${quoted(twin.account.name)} in line ${twin.line} equals what the open invoices add up to, which must not count twice. If it stands for them, write ${RECEIVABLE} in its place. Otherwise add the account first.`;
    findings.problems.push({ code: 'DUPLICATE', message, field: ['uploadId'] });
  } else if (ofCustomers.length === 0) {
    findings.notes.push(
      `Customers owed ${allOwed} on that day, and no row stands for that. If one does, write ${RECEIVABLE} in its place, or it counts twice.`,
    );
  } else {
    const outcome =
      withoutRate.length > 0
        ? 'Enter an exchange rate for that day to have the two compared.'
        : 'The difference stays in opening-balances until the open invoices make it up.';
    findings.notes.push(
      `Customers owe ${describeMoney(inFile, currency)} by this file, and ${allOwed} by the invoices and credit in these books on that day. ${outcome}`,
    );
  }
}

/** Otherwise the old bank balance would lie in one account, and every new payment in another. */
function aboutStandardAccounts(balances: Balance[]): string[] {
  const passedOver = Object.entries(POSTED_TO).flatMap(([type, code]) =>
    balances.some(({ account }) => !account.id && account.type === type) &&
    !balances.some(({ accountCode }) => accountCode === code)
      ? code
      : [],
  );
  if (passedOver.length === 0) return [];
  const codes = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(passedOver);
  return [
    `No row goes to ${codes}, where invoices and payments are posted. If a row stands for such an account, first give the account that row's number or name. Otherwise the row gets a new account beside it.`,
  ];
}

/** A later version of a file may have moved a balance to another account, where it would count a second time. */
export function findDropped(balances: Balance[], earlier: Map<string, EarlierBalance>): UserError[] {
  const places = new Set(balances.map(placeOf));
  const continued = new Set([...places].map((place) => earlier.get(place)?.transactionId));
  const dropped = [...earlier.values()].filter(
    (entry) => continued.has(entry.transactionId) && !places.has(placeOf(entry)),
  );
  if (dropped.length === 0) return [];
  const codes = pluck(dropped, 'accountCode').slice(0, 10).join(', ');
  const message = `An earlier import of these balances also had ${codes}, which this file lacks. Put that back, or reverse the earlier transaction and import again.`;
  return [{ code: 'DUPLICATE', message, field: ['uploadId'], conflictingId: present(dropped[0]).transactionId }];
}
