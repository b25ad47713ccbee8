/** PostgreSQL refuses NUL, and would store half a surrogate pair as another character. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}

/** Unicode's limit for stream-safe text, which no language reaches. The two halfwidth letters turn into marks. */
const MAX_MARKS = 30;
const RUN_OF_MARKS = new RegExp(`([\\p{M}\\uff9e\\uff9f]{${MAX_MARKS}})`, 'u');

/** For text of any length. `String.normalize` sorts each run of marks, in a time that grows with its square. */
export function normalized(text: string, form: 'NFC' | 'NFKC' | 'NFKD' = 'NFC'): string {
  if (text.length <= MAX_MARKS) return text.normalize(form);
  return text
    .split(RUN_OF_MARKS)
    .map((part) => part.normalize(form))
    .join('');
}

/** The path to the first string or key in the value that cannot be stored. */
export function findUnstorableText(value: unknown): string[] | undefined {
  if (typeof value === 'string') return isStorable(value) ? undefined : [];
  if (typeof value !== 'object' || value === null) return undefined;
  for (const key of Object.keys(value)) {
    if (!isStorable(key)) return [];
    const path = findUnstorableText((value as Record<string, unknown>)[key]);
    if (path) return [key, ...path];
  }
  return undefined;
}
