import { plainFields } from '../support/firm';

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

const repeat = (count: number, make: (index: number) => string) => times(count, make).join(' ');

export const aliases = (count: number, field: string) => repeat(count, (index) => `a${index}: ${field}`);

export const INVOICE_PAGE = `{ invoices(first: 250) {
  nodes {
    ${plainFields('Invoice')}
    customer { ${plainFields('Customer')} }
    lines { ${plainFields('InvoiceLine')} }
    payments { nodes { ${plainFields('Payment')} } }
  }
  pageInfo { hasNextPage endCursor }
} }`;

export const SETTLE = `mutation ($items: [Settlement!]!) { settleInvoices(settlements: $items) {
  replayed userErrors { code message field conflictingId }
  invoice { ${plainFields('Invoice')} customer { name } lines { id } }
  payment { ${plainFields('Payment')} transaction { entries { amount { amount } account { code } } } }
} }`;

/** Documents past a limit, each with a word that the refusal must hold. */
export const OVERSIZED: [name: string, word: string, document: string][] = [
  ['tokens', 'tokens', `{ ${'a '.repeat(400_000)} }`],
  ['comments', 'tokens', `${'#\n'.repeat(200_000)} { __typename }`],
  ['brackets', 'brackets', `{ node(id: ${'['.repeat(20_000)}${']'.repeat(20_000)}) { id } }`],
  ['depth', 'deep', `{ payment(id: "") { ${'replaces { '.repeat(19)} id ${'}'.repeat(19)} } }`],
  ['aliases', 'aliases', `{ ${aliases(501, '__typename')} }`],
  ['repeats', 'repeats', `{ ${'__typename '.repeat(5_000)} }`],
  ['repeated arguments', 'repeats', `{ ${`events(types: [${'"" '.repeat(400)}]) { __typename } `.repeat(100)} }`],
  ['selections', 'select at most', `{ ${repeat(10_001, (index) => `f${index}`)} }`],
  ['fragments', 'fragments', `{ ...f0 } ${repeat(201, (index) => `fragment f${index} on Query { __typename }`)}`],
  [
    'doubling fragments',
    'select at most',
    `{ __schema { ...f0 } } ${repeat(60, (index) => `fragment f${index} on __Schema { ...f${index + 1} ...f${index + 1} }`)}`,
  ],
  [
    'cost',
    'cost',
    '{ customers(first: 250) { nodes { invoices(first: 250) { nodes { payments(first: 250) { nodes { id } } } } } } }',
  ],
  [
    'cost through variables and fragments',
    'cost',
    `query ($n: Int = 250) { customers(first: $n) { edges { node { ...c } } } }
     fragment c on Customer { invoices(first: $n) { nodes { payments { nodes { id } } } } }`,
  ],
  ['introspection', 'cost', `{ __schema { types { fields { ${aliases(400, 'type { name kind }')} } } } }`],
  ['page size', 'first', '{ invoices(first: 251) { nodes { id } } }'],
  ['negative page size', 'first', '{ invoices(first: -1) { nodes { id } } }'],
];
