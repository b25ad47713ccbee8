import type { Transaction } from '../database/transaction';

/** A text column of secrets that the server must read back. Each feature lists its own under `secrets`. */
export interface StoredSecret {
  /** With `column`, it is part of what is encrypted, so neither can be renamed. */
  table: string;
  column: string;
  /** Left out: `tenant_id`. */
  tenantColumn?: string;
  /** For people, within a sentence: "Stripe's API key". */
  name: string;
  /** A sentence that says what a tenant does once it is lost. */
  remedy: string;
  /** It is stored in the clear unless the operator has set a key, as all secrets were in version 0.1. */
  worksWithoutKey?: boolean;
  /** Removes, empties or replaces these values of the tenant's, which no key opens, and switches off what needs them. */
  discard(transaction: Transaction, values: string[]): Promise<unknown>;
}
