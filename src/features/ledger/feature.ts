import type { Feature } from '../../platform/features';
import { SEARCHED_ACCOUNTS } from './account-list';
import { Account } from './account.entity';
import * as accountApi from './api/account.resolver';
import * as subAccountApi from './api/sub-account.resolver';
import * as transactionApi from './api/transaction.resolver';
import { accounts } from './chart';
import { bookRules } from './postable';
import { ClosingEntry } from './closing-entry.entity';
import { ACCOUNTS_CSV } from './export-accounts';
import { JOURNAL_CSV } from './export-journal';
import { overdraft } from './funds';
import { LedgerEntry } from './ledger-entry.entity';
import { LedgerTransaction } from './ledger-transaction.entity';
import { sumEntries } from './period-totals';
import { personalData } from './personal-data';
import { TransactionExternalId } from './transaction-external-id.entity';
import { addToSubAccountDays } from './sub-account-days';
import { verify } from './verify-rules';

export const ledger: Feature = {
  entities: [Account, ClosingEntry, LedgerEntry, LedgerTransaction, TransactionExternalId],
  resolvers: [accountApi, subAccountApi, transactionApi],
  pages: ['ledger'],
  eventTypes: [
    'account.created',
    'account.updated',
    'account.archived',
    'account.restored',
    'transaction.posted',
    'transaction.reversed',
  ],
  addToTotals: addToSubAccountDays,
  searched: [SEARCHED_ACCOUNTS],
  jobs: [sumEntries],
  verify,
  accounts,
  bookRules: [...bookRules, overdraft],
  visibility: {
    records: [
      { entity: Account, role: 'READER' },
      { entity: LedgerTransaction, role: 'READER' },
    ],
  },
  exports: [JOURNAL_CSV, ACCOUNTS_CSV],
  personalData,
};
