import { unindexedNumber, unindexedText } from '../../platform/database/planner';
import {
  ERASED,
  type Holding,
  isNamedInEither,
  metadataText,
  namingIn,
  readEach,
  versionsInEvents,
  type Written,
} from '../../platform/personal-data';
import { pluck } from '../../platform/values/collections';
import { Event } from '../../platform/writer/event.entity';
import { eventData } from '../../platform/writer/snapshots';
import { eraseTexts } from '../search/index-texts';
import { SEARCHED_ACCOUNTS } from './account-list';
import { Account } from './account.entity';
import { accountSnapshot } from './stage-account';

/** No index orders journal entries' events, so the log is read in stretches of this many. */
const STRETCH = 10_000;

// Under row-level security, an index takes a computed bound only from a subquery of its own.
const JOURNAL_TEXTS = `
  SELECT subject_id AS id, concat_ws(';', snapshot ->> 'description', snapshot ->> 'externalId') AS text,
    snapshot ->> 'metadataId' AS "metadataId"
  FROM events
  WHERE tenant_id = $1 AND sequence >= (SELECT wanted::bigint) AND sequence < (SELECT wanted::bigint + ${STRETCH})
    AND ${unindexedText('type')} IN ('transaction.posted', 'transaction.reversed')`;

/** A transaction's metadata has the transaction's id. */
const namingInMetadata = namingIn(`SELECT NULL AS text, ${metadataText('wanted')} AS "metadataText"`);

/** An entry's texts, which may be a bank line's, stay in the ledger. Only the copy in its event is erased. */
const journalEntries: Holding = {
  name: 'journal entries',
  records: `
    SELECT lpad(start::text, 19, '0') AS id
    FROM generate_series(0, (SELECT event_sequence FROM book_heads WHERE tenant_id = $1), ${STRETCH}) AS start`,
  portionSize: 5,

  async pick(transaction, starts, subject) {
    const entries = await readEach<{ id: string; text: string; metadataId: string | null }>(
      transaction,
      starts,
      JOURNAL_TEXTS,
    );
    const metadataIds = entries.flatMap(({ metadataId }) => metadataId ?? []);
    const byMetadata = new Set(await namingInMetadata(transaction, metadataIds, subject));
    return entries.flatMap(({ id, text }) => (byMetadata.has(id) || subject.isNamedIn(text) ? id : []));
  },
  events: 'true',
  exported: {
    'found-by-name/journal-entries': `
      SELECT id, description, effective_on, recorded_at,
        (SELECT external_id FROM transaction_external_ids WHERE tenant_id = $1 AND transaction_id = wanted),
        (SELECT value FROM metadata WHERE tenant_id = $1 AND id = wanted) AS metadata
      FROM ledger_transactions WHERE tenant_id = $1 AND id = wanted`,
  },
};

// The last condition is that of the index by id.
const ACCOUNT = "FROM accounts AS account WHERE tenant_id = $1 AND id = wanted AND id < '~'";

const VERSIONS = versionsInEvents("snapshot ->> 'name'");

/** Such as wallets. Entries name an account by its code, so the books stay whole. The top level is the firm's own chart. */
const subAccounts: Holding = {
  name: 'sub-accounts',
  records: "SELECT id FROM accounts WHERE tenant_id = $1 AND id < '~' AND parent_code IS NOT NULL",
  portionSize: 2_000,
  pick: namingIn(VERSIONS),

  // One that only used to name them stays as it is.
  async close(books, ids, { isNamedIn, isDistinctlyNamedIn }) {
    const sql = `SELECT code, ${metadataText('account.metadata_id')} AS text ${ACCOUNT}`;
    const rows = await readEach<{ code: string; text: string | null }>(books.transaction, ids, sql);
    const texts = new Map(rows.map(({ code, text }) => [code, text]));
    for (const account of await books.transaction.findAll(Account, 'code', [...texts.keys()])) {
      const name = isNamedIn(account.name) ? ERASED : account.name;
      const metadataId = isDistinctlyNamedIn(texts.get(account.code) ?? null) ? null : account.metadataId;
      if (name === account.name && metadataId === account.metadataId) continue;
      books.update(account, { name, metadataId });
      books.emit('account.updated', accountSnapshot(account));
    }
  },
  erase: (transaction, ids) => eraseTexts(transaction, SEARCHED_ACCOUNTS, ids),
  // The latest says what the account does now, and is how a later erasure finds that.
  events: `event.sequence < (
    SELECT max(${unindexedNumber('sequence')}) FROM events WHERE tenant_id = $1 AND subject_id = wanted)`,
  mayChangeHands: true,
  exported: {
    async 'found-by-name/sub-accounts'(transaction, ids, subject) {
      const versions = await readEach<Written & { sequence: bigint }>(transaction, ids, VERSIONS);
      const theirs = versions.filter((version) => isNamedInEither(subject, version));
      const events = await transaction.findAll(Event, 'sequence', pluck(theirs, 'sequence'));
      return events.map((event) => ({ as_of: event.occurredAt, ...eventData(event) }));
    },
  },
};

export const personalData = [journalEntries, subAccounts];
