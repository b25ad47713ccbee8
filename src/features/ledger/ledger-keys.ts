// How the ledger keys of a journal entry and of its reversal begin. The entry's id follows. Stored rows depend on them.

export const MANUAL_KEY = 'MANUAL_ENTRY_';
export const REVERSAL_KEY = 'MANUAL_REVERSAL_';

export function reversalKey(transactionId: string): string {
  return REVERSAL_KEY + transactionId;
}
