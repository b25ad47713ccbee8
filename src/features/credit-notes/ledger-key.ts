/** How the ledger key of a credit note's transaction begins. Its id follows. Stored rows depend on it. */
export const CREDIT_NOTE_KEY = 'CREDIT_NOTE_';
