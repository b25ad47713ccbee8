import type { Named } from '../api/graphql';

export interface Kind {
  name: Named<'SpreadsheetKind'>;
  /** The last step of its page's path. */
  slug: 'customers' | 'invoices' | 'balances';
  title: string;
  /** Of the file. */
  noun: string;
  purpose: string;
  /** What its file needs. */
  columns: string;
  /** Where its records are listed. */
  list: readonly [path: string, label: string];
}

export const OVERVIEW_PATH = '/settings/moving-in';

/** In the order in which a firm imports them. */
export const KINDS: Kind[] = [
  {
    name: 'CUSTOMERS',
    slug: 'customers',
    title: 'Customers',
    noun: 'list of customers',
    purpose: 'Names, addresses and tax numbers. Invoices need their customers first.',
    columns: 'CSV with a name in each row.',
    list: ['/customers', 'See the customers'],
  },
  {
    name: 'OPEN_INVOICES',
    slug: 'invoices',
    title: 'Open invoices',
    noun: 'list of open invoices',
    purpose: "What is still due, and customers' credit. Nothing is emailed.",
    columns: 'CSV with a number, a customer, a date and what is due in each row.',
    list: ['/invoices', 'See the invoices'],
  },
  {
    name: 'OPENING_BALANCES',
    slug: 'balances',
    title: 'Opening balances',
    noun: 'trial balance',
    purpose: "The trial balance at the end of the old system's last day.",
    columns: 'CSV with an account and its balance in each row, and a type for each new account.',
    list: ['/ledger', 'See the accounts'],
  },
];

export function pathOf({ slug }: Kind): string {
  return `${OVERVIEW_PATH}/${slug}`;
}
