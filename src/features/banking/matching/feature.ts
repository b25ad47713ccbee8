import type { Feature } from '../../../platform/features';
import * as matchApi from './api/match.resolver';
import * as ruleApi from './api/rule.resolver';
import { BankMatch } from './bank-match.entity';
import { BankRule } from './bank-rule.entity';
import { loadBooked } from './booked-payments';
import { loadMatches } from './corrected-payments';
import { examineBankLines } from './examine-lines';
import { MatchedPosting } from './matched-posting.entity';
import { personalData } from './personal-data';
import { accountsOfRules } from './rules';
import { banksForPayouts } from './stripe-payouts';
import { verify } from './verify-rules';

export const bankMatching: Feature = {
  entities: [BankMatch, MatchedPosting, BankRule],
  resolvers: [matchApi, ruleApi],
  eventTypes: [
    'bank_line.matched',
    'bank_line.unmatched',
    'bank_line.ignored',
    'bank_line.restored',
    'bank_rule.created',
    'bank_rule.updated',
    'bank_rule.deleted',
  ],
  matchedPayments: { loadBooked, loadMatches },
  banksForPayouts,
  accountUses: [accountsOfRules],
  verify,
  jobs: [examineBankLines],
  visibility: { records: [{ entity: BankRule, role: 'READER' }] },
  personalData,
};
