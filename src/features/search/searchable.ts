import type { EventType } from '../../platform/writer/event.entity';

/**
 * A kind of record that can be searched. Its SQL is about the row `item` of tenant $1. Texts are stored, so after a
 * change to `texts` a migration must empty `search_cursors`.
 */
export interface Searchable {
  /** Its table, whose ids rise in the order of commits. */
  table: string;
  /** An array of its texts, which may hold nulls. A key that may see the record must be allowed to read them all. */
  texts: string;
  /** What is left of them once they are erased. By default, none. */
  textsOnceErased?: string;
  /** Spares the rows that have no texts. */
  hasTexts?: string;
  /** The events after which a record's texts may differ. */
  changedBy: readonly EventType[];
  /** It is also found by the texts of the customer in its `customer_id`. */
  customer?: Searchable;
}

declare module '../../platform/features' {
  interface Feature {
    searched?: Searchable[];
  }
}
