import type { Feature } from '../../../platform/features';
import { BankMatch } from './bank-match.entity';
import { BankRule } from './bank-rule.entity';
import { MatchedPosting } from './matched-posting.entity';

export const bankMatching: Feature = {
  entities: [BankMatch, MatchedPosting, BankRule],
};
