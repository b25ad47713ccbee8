import { unindexedText } from '../../platform/database/planner';
import { type Holding, readEach } from '../../platform/personal-data';

/** No index orders journal entries' events, so the log is read in stretches of this many. */
const STRETCH = 10_000;

// Under row-level security, an index takes a computed bound only from a subquery of its own.
const JOURNAL_TEXTS = `
  SELECT subject_id AS id, snapshot ->> 'description' AS text FROM events
  WHERE tenant_id = $1 AND sequence >= (SELECT wanted::bigint) AND sequence < (SELECT wanted::bigint + ${STRETCH})
    AND ${unindexedText('type')} IN ('transaction.posted', 'transaction.reversed')`;

/** An entry's text, which may be a bank line's, stays in the ledger. Only the copy in its event is erased. */
export const personalData: Holding[] = [
  {
    name: 'journal entries',
    records: `
      SELECT lpad(start::text, 19, '0') AS id
      FROM generate_series(0, (SELECT event_sequence FROM book_heads WHERE tenant_id = $1), ${STRETCH}) AS start`,
    portionSize: 5,

    async pick(transaction, starts, { isNamedIn }) {
      const entries = await readEach<{ id: string; text: string | null }>(transaction, starts, JOURNAL_TEXTS);
      return entries.flatMap(({ id, text }) => (isNamedIn(text) ? id : []));
    },
    events: 'true',
    exported: {
      'found-by-name/journal-entries':
        'SELECT id, description, effective_on, recorded_at FROM ledger_transactions WHERE tenant_id = $1 AND id = wanted',
    },
  },
];
