import { type Holding, rowsWithMetadataIn } from '../../platform/personal-data';
import { eraseTexts } from '../search/index-texts';
import { SEARCHED_CUSTOMERS } from './searched';

const IDENTIFYING = 'name,email,taxId,vatId,registrationId,electronicAddress';
/** A shorter one, such as "A1", would be found in texts about anything. */
const MIN_EXTERNAL_ID_LENGTH = 6;

export const personalData: Holding[] = [
  {
    name: 'customer',
    records: 'SELECT id FROM customers WHERE tenant_id = $1 AND id = $2',
    // Its events have every value that the record ever had.
    identifiers: `
      SELECT text FROM events, LATERAL (
        SELECT snapshot ->> field FROM unnest('{${IDENTIFYING}}'::text[]) AS field
        UNION ALL SELECT snapshot ->> 'externalId' WHERE length(snapshot ->> 'externalId') >= ${MIN_EXTERNAL_ID_LENGTH}
        UNION ALL SELECT json_array_elements_text(snapshot -> 'additionalEmails')
      ) AS known (text) WHERE tenant_id = $1 AND subject_id = $2`,
    othersIdentifiers: `
      SELECT unnest(ARRAY[name, email, tax_id, vat_id, registration_id, electronic_address, external_id]
        || ARRAY(SELECT jsonb_array_elements_text(additional_emails))) AS text
      FROM customers WHERE tenant_id = $1 AND id = wanted`,
    erase: (transaction, ids) => eraseTexts(transaction, SEARCHED_CUSTOMERS, ids),
    events: 'true',
    exported: { customer: rowsWithMetadataIn('customers') },
  },
];
