import type { Feature } from '../../platform/features';
import { JOURNAL_HLEDGER } from './export-hledger';

export const accountant: Feature = {
  exports: [JOURNAL_HLEDGER],
};
