import { hash } from 'node:crypto';

/**
 * Tells a repeated request from a different one with the same key. Fingerprints are stored for
 * ever, so this must not change. An absent field adds nothing, which lets inputs gain optional fields.
 */
export function fingerprint(operationName: string, input: unknown): Buffer {
  return hash('sha256', `${operationName}\n${canonicalJson(input)}`, 'buffer');
}

export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (typeof value !== 'object' || value === null || value instanceof Date) return JSON.stringify(value);
  let fields = '';
  for (const name of Object.keys(value).sort()) {
    const field = (value as Record<string, unknown>)[name];
    if (field !== undefined) fields += `${fields && ','}${JSON.stringify(name)}:${canonicalJson(field)}`;
  }
  return `{${fields}}`;
}
