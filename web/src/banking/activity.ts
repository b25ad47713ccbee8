import { graphql } from '../api/graphql';
import { type Headline, headline, subject } from '../shell/headlines';
import { bankAccountPath } from './paths';

const BankImportSubject = graphql(`
  fragment BankImportSubject on BankImport {
    bankAccount {
      id
      name
    }
  }
`);

export const headlines: Headline[] = [
  { type: 'bank_import.completed', word: () => ({ title: 'Bank statement imported' }) },
  headline('bank_import.withdrawn'),
];

export const subjects = [
  subject(BankImportSubject, ({ bankAccount }) => ({ path: bankAccountPath(bankAccount.id), about: bankAccount.name })),
];
