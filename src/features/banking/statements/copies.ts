// A copy in a ZIP would be taken for a further page, or would break a chain of statements.
import { createHash } from 'node:crypto';
import { groupBy } from '../../../platform/values/collections';
import type { TextFile } from '../../uploads/unpack';
import type { Statement } from './statement';

export function withoutCopiedFiles(files: TextFile[]): TextFile[] {
  const copies = new Set(
    copiesAmong(
      files,
      ({ name }) => name,
      ({ bytes }) => bytes,
    ),
  );
  return files.filter((file) => !copies.has(file));
}

/** A page that was downloaded again has other bytes, but says the same. */
export function withoutCopiedPages(statements: Statement[]): Statement[] {
  const isPage = ({ page = 1, hasNextPage }: Statement): boolean => hasNextPage === true || page > 1;
  // Whole files, since nothing marks the last page of an MT940 statement.
  const files = [...groupBy(statements, ({ fileName }) => fileName).values()].filter((file) => file.some(isPage));
  const copies = new Set(copiesAmong(files, ([first]) => first?.fileName, textOf).flat());
  return statements.filter((statement) => !copies.has(statement));
}

/** "Copy of 2.xml" sorts away from its place among the pages, so the one with the shortest name is the original. */
function copiesAmong<File>(
  files: File[],
  nameOf: (file: File) => string | undefined,
  contentOf: (file: File) => string | Uint8Array,
): File[] {
  if (files.length < 2) return [];
  const shortestFirst = files.toSorted((one, other) => (nameOf(one) ?? '').length - (nameOf(other) ?? '').length);
  const alike = groupBy(shortestFirst, (file) => createHash('sha256').update(contentOf(file)).digest('hex'));
  return [...alike.values()].flatMap((same) => same.slice(1));
}

function textOf(pages: Statement[]): string {
  const content = pages.map((page) => ({ ...page, fileName: undefined }));
  return JSON.stringify(content, (_name, value: unknown) => (typeof value === 'bigint' ? String(value) : value));
}
