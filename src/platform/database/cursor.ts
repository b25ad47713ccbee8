import { parseDay } from '../values/dates';
import { BadInputError } from '../values/errors';
import { isStorable } from '../values/text';

const PATTERNS: Record<string, RegExp> = {
  bigint: /^\d{1,18}$/,
  integer: /^\d{1,9}$/,
  date: /^[\d-]{10}$/,
  text: /^[\w.:-]{1,128}$/,
  numeric: /^-?\d{1,40}(\.\d{1,4})?$/,
  sortDay: /^([\d-]{10}|infinity)$/,
  // Percent-encoded.
  sortText: /^[!-~]{0,4000}$/,
  // Comes last, and may be absent.
  stamp: /^\w{0,12}$/,
};

/** `fault` completes "`after` is". */
export class CursorError extends BadInputError {
  constructor(
    readonly fault = 'not a cursor of this list. Pass one that the list returned in the same order, unchanged.',
    argument = 'after',
  ) {
    super(`\`${argument}\` is ${fault}`);
  }
}

/** A cursor names its list and tenant, so that one from elsewhere is refused rather than misread. */
export function encodeCursor(list: string, tenantId: string, position: readonly unknown[]): string {
  return Buffer.from([list, tenantId, ...position].join(' ').trimEnd()).toString('base64url');
}

/** The position, which must have one value of each of these column types. */
export function decodeCursor(list: string, tenantId: string, types: readonly string[], cursor: string): string[] {
  const position = Buffer.from(cursor, 'base64url').toString().split(' ').slice(2);
  const isOurs =
    encodeCursor(list, tenantId, position) === cursor &&
    position.length <= types.length &&
    types.every((type, index) => PATTERNS[type]?.test(position[index] ?? ''));
  if (!isOurs) throw new CursorError();
  try {
    return position.map((value, index) => decodeValue(types[index], value));
  } catch {
    throw new CursorError();
  }
}

function decodeValue(type: string | undefined, text: string): string {
  if (type === 'date' || (type === 'sortDay' && text !== 'infinity')) return parseDay(text);
  const value = decodeURIComponent(text);
  if (!isStorable(value)) throw new CursorError();
  return value;
}

/**
 * After a restore, a sequence is given out a second time. A stamp tells its two rows apart by when each was written,
 * so nobody has to notice the restore. Rows of storage format 1 keep the empty stamp, which no later row can get.
 */
export function stampOf(writtenAt: Date, isUnstamped?: boolean | null): string {
  return isUnstamped ? '' : writtenAt.getTime().toString(36);
}

export function lostCursorError(): CursorError {
  return new CursorError(
    'a cursor from a time that was lost when the database was restored. Read the present state, and start again.',
  );
}
