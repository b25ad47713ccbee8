import { graphql } from '../api/graphql';
import { headline, subject } from '../shell/headlines';
import { accountPage } from './entries';
import { ReversalFields, ReversedMark } from './reversed-mark';

const TransactionSubject = graphql(
  `
    fragment TransactionSubject on LedgerTransaction {
      id
      description
      ...Reversal
    }
  `,
  [ReversalFields],
);

const AccountSubject = graphql(`
  fragment AccountSubject on Account {
    code
    name
  }
`);

export const headlines = [
  headline('transaction.posted'),
  headline('transaction.reversed'),
  headline('account.archived'),
  headline('account.restored'),
];

export const subjects = [
  subject(AccountSubject, ({ code, name }) => ({ path: accountPage(code), about: name })),
  subject(TransactionSubject, (transaction) => ({
    path: `/ledger/journal/${transaction.id}`,
    about: (
      <>
        {transaction.description} <ReversedMark transaction={transaction} />
      </>
    ),
  })),
];
