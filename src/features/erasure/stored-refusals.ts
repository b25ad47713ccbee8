import type { Transaction } from '../../platform/database/transaction';
import { ERASED_MESSAGE, type Holding, namingIn } from '../../platform/personal-data';
import { API_KEY_SPACE, StoredOutcome, userErrorsIn } from '../../platform/writer/stored-outcome.entity';

/** Only these quote users' text in a refusal. PostgreSQL has the same list, for an index and for its exception. */
const QUOTING = "operation IN ('importSpreadsheet', 'importBankStatement', 'matchBankLine', 'issueCreditNote')";

/** A key's outcome holds a result by its ids, but a refusal whole. With a message erased, it replays as before. */
export const storedRefusals: Holding = {
  name: 'stored refusals',
  records: `SELECT key AS id FROM outcomes WHERE tenant_id = $1 AND refusal IS NOT NULL AND ${QUOTING}`,
  portionSize: 100,
  pick: namingIn(`
    SELECT jsonb_array_elements('[]'::jsonb || refusal::jsonb) ->> 'message' AS text FROM outcomes
    WHERE key = wanted AND key_space = '${API_KEY_SPACE}' AND tenant_id = $1`),

  async erase(transaction, keys, { isNamedIn }) {
    const outcomes = await findOutcomes(transaction, keys);
    for (const error of outcomes.flatMap(({ refusal }) => userErrorsIn(refusal))) {
      if (isNamedIn(error.message)) error.message = ERASED_MESSAGE;
    }
    await transaction.update(StoredOutcome, outcomes, new Set(['refusal'] as const));
  },

  exported: {
    'found-by-name/refusals': async (transaction, keys, { isNamedIn }) =>
      (await findOutcomes(transaction, keys)).map(({ operation, recordedAt, refusal }) => ({
        operation,
        recorded_at: recordedAt,
        messages: userErrorsIn(refusal).flatMap(({ message }) => (isNamedIn(message) ? message : [])),
      })),
  },
};

async function findOutcomes(transaction: Transaction, keys: string[]): Promise<StoredOutcome[]> {
  return (await transaction.findAll(StoredOutcome, 'key', keys)).filter(({ keySpace }) => keySpace === API_KEY_SPACE);
}
