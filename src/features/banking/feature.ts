import type { Feature } from '../../platform/features';
import * as bankAccountStateApi from './api/bank-account-state.resolver';
import * as bankAccountApi from './api/bank-account.resolver';
import * as bankImportApi from './api/bank-import.resolver';
import * as bankLineApi from './api/bank-line.resolver';
import * as statementPreviewApi from './api/statement-preview.resolver';
import { BankAccount } from './bank-account.entity';
import { accountsOfBanks } from './bank-accounts';
import { BankImport } from './bank-import.entity';
import { SEARCHED_BANK_LINES } from './bank-line-list';
import { BankLine } from './bank-line.entity';
import { BankStatement } from './bank-statement.entity';
import { BANK_LINES_CSV } from './export-bank-lines';
import { verify } from './verify-rules';

export const banking: Feature = {
  entities: [BankAccount, BankImport, BankLine, BankStatement],
  resolvers: [bankAccountApi, bankAccountStateApi, bankImportApi, bankLineApi, statementPreviewApi],
  pages: ['banking'],
  eventTypes: [
    'bank_account.created',
    'bank_account.updated',
    'bank_account.archived',
    'bank_account.restored',
    'bank_import.completed',
    'bank_import.withdrawn',
    'bank_line.resolved',
  ],
  searched: [SEARCHED_BANK_LINES],
  exports: [BANK_LINES_CSV],
  accountUses: [accountsOfBanks],
  verify,
  visibility: {
    records: [
      { entity: BankAccount, role: 'READER' },
      { entity: BankImport, role: 'READER' },
      { entity: BankLine, role: 'READER' },
    ],
  },
};
