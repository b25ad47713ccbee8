// A copy of a page would be taken for a further page. One that was downloaded again has other bytes, but says the same.
import { createHash } from 'node:crypto';
import { groupBy } from '../../../platform/values/collections';
import type { Statement } from './statement';

export function withoutCopiedPages(statements: readonly Statement[]): Statement[] {
  const pages = statements.filter(({ page = 1, hasNextPage }) => hasNextPage === true || page > 1);
  const files = [...groupBy(pages, ({ fileName }) => fileName).values()];
  // "Copy of 2.xml" sorts away from its place among the pages, so the shortest name is kept.
  files.sort((one, other) => nameLength(one) - nameLength(other));
  const alike = files.length > 1 ? [...groupBy(files, digestOf).values()] : [];
  const copies = new Set(alike.flatMap((same) => same.slice(1).flat()));
  return statements.filter((statement) => !copies.has(statement));
}

function digestOf(pages: Statement[]): string {
  const content = pages.map((page) => ({ ...page, fileName: undefined }));
  const text = JSON.stringify(content, (_name, value: unknown) => (typeof value === 'bigint' ? String(value) : value));
  return createHash('sha256').update(text).digest('hex');
}

function nameLength([first]: Statement[]): number {
  return first?.fileName?.length ?? 0;
}
