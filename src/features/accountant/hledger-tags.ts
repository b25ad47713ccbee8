import type { LedgerTransaction } from '../ledger/ledger-transaction.entity';

/** Comment lines for a transaction's external id and for each top-level value of its metadata. */
export function referenceTags({ externalId, metadata }: LedgerTransaction): string[] {
  // The caller's names stay out of the tags' names, where `not:tag:closing` would find a part of one.
  const values = Object.entries(metadata ?? {}).map(([name, value]) =>
    tag('metadata', `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`),
  );
  return externalId ? [tag('external-id', externalId), ...values] : values;
}

/** A comma or a line break would end the value, and what follows could be read as another tag or a posting. */
function tag(name: string, value: string): string {
  return `    ; ${name}: ${value.replaceAll(/[%,\p{Cc}\p{Zl}\p{Zp}]/gu, encodeURIComponent)}`;
}
