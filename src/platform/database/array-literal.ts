/** JSON escapes these, and PostgreSQL would read only the letter. */
const OTHER_ESCAPES = /\\[bfnrtu]/;

/**
 * A statement's value, with the usual kinds of array already as PostgreSQL's text. The driver would escape each
 * element on its own, which takes several times as long. Anything else is left to it.
 */
export function withArrayAsText(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  const [first] = value as unknown[];
  if (value.every(needsNoQuotes)) return `{${value.join()}}`;
  if (isOrdinaryDate(first) && value.length > 1 && value.every((each) => each === first)) {
    return `{${Array<string>(value.length).fill(first.toISOString()).join()}}`;
  }
  if (!value.every((each) => typeof each === 'string' || each === null)) return value;
  const json = JSON.stringify(value);
  return OTHER_ESCAPES.test(json) ? value : `{${json.slice(1, -1)}}`;
}

function needsNoQuotes(value: unknown): boolean {
  return typeof value === 'bigint' || typeof value === 'number' || typeof value === 'boolean';
}

/** PostgreSQL reads no other years as `toISOString` writes them. */
function isOrdinaryDate(value: unknown): value is Date {
  return value instanceof Date && value.getUTCFullYear() >= 1 && value.getUTCFullYear() <= 9999;
}
