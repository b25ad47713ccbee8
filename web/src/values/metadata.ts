// Metadata as people type it: `name: value` on each line. Quotes keep a text such as "42" from being read as a number.

export type Metadata = Record<string, unknown>;

const LINE = /^("(?:[^"\\]|\\.)*"|[^:"][^:]*):(.*)$/s;

/** Undefined if a line is not of that form, or repeats a name. */
export function readMetadata(text: string): Metadata | undefined {
  const values = new Map<string, unknown>();
  for (const line of text.split('\n').filter((each) => each.trim())) {
    const [, name, value] = LINE.exec(line.trim())?.map((part) => part.trim()) ?? [];
    if (name === undefined || value === undefined) return undefined;
    const key = name.startsWith('"') ? String(readValue(name)) : name;
    if (values.has(key)) return undefined;
    values.set(key, readValue(value));
  }
  return Object.fromEntries(values);
}

export function writeMetadata(metadata: unknown): string {
  return Object.entries(metadata ?? {})
    .map(
      ([name, value]) => `${isPlain(name) && !/^"|:/.test(name) ? name : JSON.stringify(name)}: ${writeValue(value)}`,
    )
    .join('\n');
}

export function writeValue(value: unknown): string {
  return typeof value === 'string' && isPlain(value) && readValue(value) === value ? value : JSON.stringify(value);
}

/** What is not JSON is text. So are digits that a number would not keep, such as 1.50 or a long id. */
function readValue(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'number' && String(value) !== text ? text : value;
  } catch {
    return text;
  }
}

function isPlain(text: string): boolean {
  return text !== '' && text === text.trim() && !/[\n\r]/.test(text);
}
