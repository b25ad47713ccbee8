/** PostgreSQL refuses NUL, and would store half a surrogate pair as another character. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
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
