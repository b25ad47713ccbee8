import { forEachWanted, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy } from '../../../platform/values/collections';
import { withNumbersPadded } from './tokens';

export interface Numbered {
  id: string;
  number: string;
  /** The same whatever the letter case and the leading zeros. */
  key: string;
}

const BY_NUMBER = `SELECT * FROM ${forEachWanted(
  '$2::text[]',
  `SELECT id, number, number_order AS key FROM invoices
   WHERE tenant_id = $1 AND number_order = wanted AND number_order >= ''`,
)} AS numbered`;

/** The invoices that a token may name, whatever its letter case and leading zeros. */
export type InvoicesLike = (token: string) => Numbered[];

export async function findInvoicesLike(transaction: Transaction, tokens: string[]): Promise<InvoicesLike> {
  const keys = new Map([...new Set(tokens)].map((token) => [token, keysOf(token)]));
  const wanted = [...new Set([...keys.values()].flat())];
  const rows = await queryWithGenericPlan<Numbered>(transaction, BY_NUMBER, [transaction.tenantId, wanted]);
  const byKey = groupBy(rows, ({ key }) => key);
  return (token) => keys.get(token)?.flatMap((key) => byKey.get(key) ?? []) ?? [];
}

export function isSpelledAs(token: string, number: string): boolean {
  return token.toUpperCase() === number.toUpperCase();
}

/** The column has capitals only for ASCII letters, so any other may be stored in either case. */
function keysOf(token: string): string[] {
  if (/^[ -~]*$/.test(token)) return [withNumbersPadded(token.toUpperCase())];
  const spellings = [token, token.toUpperCase(), token.toLowerCase()];
  const inCapitals = spellings.map((each) => each.replace(/[a-z]+/g, (letters) => letters.toUpperCase()));
  return [...new Set(inCapitals)].map(withNumbersPadded);
}
