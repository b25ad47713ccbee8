import { graphql } from '../api/graphql';
import { type Headline, headline, subject } from '../shell/headlines';
import { bankAccountPath, linePath } from './paths';

const BankImportSubject = graphql(`
  fragment BankImportSubject on BankImport {
    bankAccount {
      id
      name
    }
  }
`);

const BankLineSubject = graphql(`
  fragment BankLineSubject on BankLine {
    id
    counterparty
    bankAccount {
      id
      name
    }
  }
`);

export const headlines: Headline[] = [
  { type: 'bank_import.completed', word: () => ({ title: 'Bank statement imported' }) },
  headline('bank_import.withdrawn'),
  ...['matched', 'unmatched', 'ignored', 'restored', 'resolved'].map((what) => headline(`bank_line.${what}`, 'amount')),
];

export const subjects = [
  subject(BankImportSubject, ({ bankAccount }) => ({ path: bankAccountPath(bankAccount.id), about: bankAccount.name })),
  subject(BankLineSubject, ({ id, counterparty, bankAccount }) => ({
    path: linePath(bankAccount.id, id),
    about: counterparty ?? bankAccount.name,
  })),
];
