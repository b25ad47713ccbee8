// Imports are held by ESLint. SQL names a table with no import, so this reads the source for it.
import { readdirSync, readFileSync } from 'node:fs';

type Source = [path: string, text: string];

const MAY_READ_A_LATER_TABLE = [
  // A posting learns what is available in the statement that reads its accounts, so the ledger knows what is held.
  'src/features/ledger/held.ts reads hold_shares',
];
const MAY_WRITE_ANOTHERS_TABLE = [
  // There is no head to lock yet, so these cannot go through their operations.
  'src/features/tenants/create-tenant.ts writes accounts',
  'src/features/tenants/create-tenant.ts writes api_keys',
];

const list = readFileSync('src/features/index.ts', 'utf8');
// A feature inside another's folder shares that one's tables.
const outerFeatures = [...list.matchAll(/import \{ (\w+) \} from '\.\/([\w-]+)\/feature'/g)]
  .sort(([, one], [, other]) => list.indexOf(`  ${one},`) - list.indexOf(`  ${other},`))
  .map(([, , folder]) => `src/features/${folder}`);
const PARTS = ['src/platform', ...outerFeatures, 'src/cli'];
const placeOf = (path: string) => PARTS.findIndex((part) => path.startsWith(`${part}/`));

const READS = /(?:FROM |JOIN |own\(')(\w+)|['`](\w+) WHERE/g;
const WRITES =
  /(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)|updateEach\(\s*\w+,\s*\['(\w+)'|\.(?:insert|update|updateWhere|delete)\(\s*([A-Z]\w+),/g;

const sources = PARTS.flatMap((part) =>
  readdirSync(part, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name): Source => [`${part}/${name}`, readFileSync(`${part}/${name}`, 'utf8')]),
);
const entities = sources.flatMap(([path, text]) =>
  [...text.matchAll(/@Entity\('(\w+)'\)\s*export class (\w+)/g)].map(([, table, name]) => ({ path, table, name })),
);

function tablesIn(text: string, pattern: RegExp) {
  const names = [...text.matchAll(pattern)].map((groups) => groups.findLast(Boolean)!);
  const tables = names.map((name) => entities.find((entity) => entity.name === name)?.table ?? name);
  return new Set(tables.filter((table) => /^[a-z_]+$/.test(table)));
}

// A table is that of the feature with its entity, or else of the first that writes it.
const firstWriters = sources.flatMap(([path, text]) => [...tablesIn(text, WRITES)].map((table) => ({ path, table })));
const owners = new Map([...entities, ...firstWriters].reverse().map(({ path, table }) => [table, placeOf(path)]));

/** The platform's tables serve all. */
function trespassesIn([path, text]: Source) {
  const place = placeOf(path);
  const written = [...tablesIn(text, WRITES)].filter((table) => ![0, place].includes(owners.get(table)!));
  const read = [...tablesIn(text, READS)].filter((table) => owners.get(table)! > place);
  return [...written.map((table) => `${path} writes ${table}`), ...read.map((table) => `${path} reads ${table}`)];
}

test('only its own feature writes a table, and only that and later ones read it', () => {
  expect(sources.flatMap(trespassesIn).sort()).toEqual([...MAY_READ_A_LATER_TABLE, ...MAY_WRITE_ANOTHERS_TABLE].sort());
});

test.each([
  ['src/platform/a.ts', 'SELECT id FROM invoices', 'reads invoices'],
  ['src/features/invoices/a.ts', "own('payments')", 'reads payments'],
  ['src/features/payments/a.ts', 'books.insert(Invoice, columns)', 'writes invoices'],
  ['src/features/reports/a.ts', 'DELETE FROM period_totals', 'writes period_totals'],
  ['src/cli/a.ts', 'UPDATE api_keys SET revoked_at = now()', 'writes api_keys'],
])('it would notice in %s: %s', (path, text, trespass) => {
  expect(trespassesIn([path, text])).toEqual([`${path} ${trespass}`]);
});
