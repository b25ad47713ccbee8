import type { Feature } from '../../platform/features';
import * as generalLedgerApi from './api/general-ledger.resolver';
import { ARCHIVE } from './archive';
import { GENERAL_LEDGER_CSV } from './export-general-ledger';
import { JOURNAL_HLEDGER } from './export-hledger';
import { personalData } from './personal-data';

export const accountant: Feature = {
  resolvers: [generalLedgerApi],
  exports: [JOURNAL_HLEDGER, GENERAL_LEDGER_CSV, ARCHIVE],
  personalData,
};
