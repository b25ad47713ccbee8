// The hash does not cover a transaction's references, so they are held against its event.
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { digestsOf } from './metadata-values';

const CHECK = 'transaction references';

/** Such a version of metadata has its transaction's id. */
const METADATA = `(SELECT id, value FROM metadata WHERE tenant_id = $1 AND id > 'txn_' AND id < 'txn_~')`;

// Few snapshots have the fields, and a search of their text is quicker than parsing it.
const ANNOUNCED = `(
  SELECT subject_id AS id, snapshot ->> 'externalId' AS external_id, snapshot ->> 'metadataId' AS metadata_id,
    snapshot ->> 'description' IS NULL AS is_erased
  FROM events WHERE tenant_id = $1 AND type = 'transaction.posted'
    AND (strpos(snapshot::text, '"externalId"') > 0 OR strpos(snapshot::text, '"metadataId"') > 0
      OR strpos(snapshot::text, '"description": null') > 0)
)`;

const asAnnounced: Rule = {
  check: CHECK,
  sql: `
    SELECT id AS record, id AS position, CASE WHEN is_erased IS NOT TRUE THEN ${mismatch({
      external_id: ['stored.external_id', 'announced.external_id'],
      metadata_id: ['metadata.id', 'announced.metadata_id'],
    })} END AS fault
    FROM (SELECT transaction_id AS id, external_id FROM transaction_external_ids WHERE tenant_id = $1) AS stored
    FULL JOIN ${METADATA} AS metadata USING (id) FULL JOIN ${ANNOUNCED} AS announced USING (id)`,
};

const indexedValues: Rule = {
  check: CHECK,
  sql: `
    WITH given AS (
      SELECT id, unnest(ARRAY(${digestsOf('metadata.value')})) AS digest FROM ${METADATA} AS metadata
    ), posted AS (
      SELECT id, digest, effective_on, sequence AS transaction_sequence
      FROM given JOIN ${own('ledger_transactions')} AS item USING (id)
    )
    SELECT 'transaction ' || transaction_sequence AS record, transaction_sequence AS position,
      CASE WHEN listed.tenant_id IS NULL THEN 'a value of its metadata is missing from the index'
        WHEN posted.id IS NULL THEN 'the index has a value that its metadata lacks' END AS fault
    FROM ${own('transaction_metadata_values')} AS listed
    FULL JOIN posted USING (digest, effective_on, transaction_sequence)`,
};

export const referenceRules = [asAnnounced, indexedValues];
