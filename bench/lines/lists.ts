// The first page of each order and each single filter. A filter is timed with many matches, and with few or none.
import { present } from '../../src/platform/values/collections';
import { daysAgo, type Lines, type QueryLine } from './line';

/** A line for each set of arguments. */
function firstPages(field: string, select: string, all: string[]): QueryLine[] {
  return all.map((args) => ({
    query: `${field}(${args}) { nodes { ${select} } pageInfo { hasNextPage endCursor } }`,
    label: args.replace(/^filter: \{ (.*) \}$/, '$1'),
  }));
}

function orders(...keys: string[]): string[] {
  return keys.flatMap((key) => ['ASC', 'DESC'].map((way) => `orderBy: { key: ${key}, direction: ${way} }`));
}

/** The last month, an old one, all since an old day, all up to it, and a time before the books. */
function periods(name: string): string[] {
  const from = (days: number): string => `${name}From: "${daysAgo(days)}"`;
  const through = (days: number): string => `${name}Through: "${daysAgo(days)}"`;
  return [from(30), `${from(730)}, ${through(700)}`, from(730), through(730), through(5_000)];
}

/** Most, about a tenth, about one in a hundred, a narrow band, and none. */
function amounts(name: string): string[] {
  const [min, max] = [`min${name}`, `max${name}`];
  return [`${min}: "100"`, `${max}: "1000"`, `${max}: "50"`, `${min}: "500", ${max}: "505"`, `${min}: "99999999"`];
}

/** The books have 80%, 2% and nothing in these. */
const CURRENCIES = ['USD', 'JPY', 'CHF'].map((code) => `currency: "${code}"`);
const CUSTOMERS = ['customerId: $hugeCustomerId', 'customerId: $smallCustomerId'];

function statuses(...names: string[]): string[] {
  return names.map((name) => `statuses: [${name}]`);
}

const INVOICE_FILTERS = [
  ...statuses('DRAFT', 'SENT', 'OVERDUE', 'SENT, OVERDUE', 'PAID', 'CREDITED', 'WRITTEN_OFF', 'CANCELLED'),
  ...CUSTOMERS,
  'number: "INV-000007"',
  'externalId: "order-7"',
  ...periods('issued'),
  ...periods('due'),
  ...CURRENCIES,
  ...amounts('Total'),
  ...amounts('AmountDue'),
  // One match, and then nearly all by their lines and by their customers.
  'search: "000007"',
  'search: "item"',
  'search: "ltd"',
];

const TRANSACTION_FILTERS = [
  'externalId: "bill-10"',
  ...['cash', 'expense-7', 'disputes'].map((code) => `accountCode: "${code}"`),
  `accountCode: "cash", from: "${daysAgo(730)}", through: "${daysAgo(700)}"`,
  ...['kind: "bill"', 'number: 10', 'kind: "none"'].map((value) => `metadata: { ${value} }`),
  'accountCode: "cash", metadata: { kind: "bill", number: 10 }',
];

export const lists: Lines = {
  async examples(scene) {
    const first = async (query: string): Promise<string> => present((await scene.findIds(query))[0]);
    return {
      hugeCustomerId: scene.nextCustomerId(),
      smallCustomerId: await first('customers(first: 1) { nodes { id } }'),
      creditedInvoiceId: await first('creditNotes(last: 1) { nodes { invoice { id } } }'),
    };
  },
  lines: [
    ...firstPages('invoices', 'id number status dueOn total { amount } amountDue { amount } customer { name }', [
      'last: 50',
      ...orders('CREATED_AT', 'NUMBER', 'ISSUED_ON', 'DUE_ON', 'TOTAL', 'AMOUNT_DUE'),
      ...INVOICE_FILTERS.map((filter) => `filter: { ${filter} }`),
    ]),
    ...firstPages('payments', 'id status receivedOn amount { amount } customer { name }', [
      ...orders('CREATED_AT', 'RECEIVED_ON', 'AMOUNT'),
      ...statuses('APPLIED', 'UNAPPLIED', 'REFUNDED', 'REVERSED'),
      ...CUSTOMERS,
      'externalId: "bank-7"',
      'search: "bank-43+"',
      ...periods('received'),
      ...CURRENCIES,
      ...amounts('Amount'),
    ]),
    ...firstPages('creditNotes', 'id number issuedOn total { amount } invoice { number }', [
      ...orders('CREATED_AT', 'NUMBER', 'ISSUED_ON', 'TOTAL'),
      ...CUSTOMERS,
      'invoiceId: $creditedInvoiceId',
      ...periods('issued'),
      ...CURRENCIES,
      ...amounts('Total'),
    ]),
    ...firstPages('customers', 'id name email', [
      ...orders('CREATED_AT', 'NAME'),
      ...periods('created'),
      'externalId: "crm-7"',
      'search: "customer-7@"',
      'archived: true',
      'archived: false',
    ]),
    ...firstPages('transactions', 'id description effectiveOn entries { amount { amount } }', [
      ...orders('SEQUENCE', 'EFFECTIVE_ON'),
      ...periods('effective'),
      ...CURRENCIES,
      ...TRANSACTION_FILTERS.map((filter) => `filter: { ${filter} }`),
    ]),
  ],
};
