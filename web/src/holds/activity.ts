import { graphql } from '../api/graphql';
import { debitsByCurrency } from '../ledger/entries';
import { type Headline, headline, subject } from '../shell/headlines';
import { inWords } from '../values/words';
import { type Hold, holdPath } from './hold';

const HoldSubject = graphql(`
  fragment HoldSubject on Hold {
    id
    description
  }
`);

/** With what was held, if that is in one currency. */
function withAmount(type: string): Headline {
  return {
    type,
    word({ data }) {
      const [amount, ...others] = debitsByCurrency((data as Pick<Hold, 'entries'>).entries);
      return { title: inWords(type), amount: others.length === 0 ? amount : undefined };
    },
  };
}

export const headlines = [
  withAmount('hold.placed'),
  // It may have posted another amount than was held.
  headline('hold.captured'),
  withAmount('hold.released'),
  withAmount('hold.expired'),
];

export const subjects = [subject(HoldSubject, ({ id, description }) => ({ path: holdPath(id), about: description }))];
