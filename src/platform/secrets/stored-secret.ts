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
  /** Version 0.1 stored it in the clear, so it needs no key, and only an operator's own key encrypts it. */
  worksWithoutKey?: boolean;
  /** Takes these values, which no key opens, out of the tenant's column, and switches off what needs them. */
  discard(transaction: Transaction, values: string[]): Promise<unknown>;
}
