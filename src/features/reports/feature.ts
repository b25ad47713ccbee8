import type { Feature } from '../../platform/features';
import * as agingApi from './api/aging.resolver';
import * as financialStatementsApi from './api/financial-statements.resolver';
import * as outdatedApi from './api/outdated.resolver';
import * as reportApi from './api/report.resolver';
import * as statementApi from './api/statement.resolver';
import * as taxBuyersApi from './api/tax-buyers.resolver';
import { ADD_SHIFTS, ADD_UNDONE_SALES, undoneSalesRules } from './translation/undone-sales';

export const reports: Feature = {
  resolvers: [agingApi, financialStatementsApi, outdatedApi, reportApi, statementApi, taxBuyersApi],
  pages: ['reports'],
  addToTotals: [ADD_UNDONE_SALES, ADD_SHIFTS],
  verify: { totals: undoneSalesRules },
  visibility: {
    customerFields: {
      Customer: 'statement',
      CustomerStatement: 'opening closing lines pageInfo totalCount isOutdated',
      CustomerStatementLine: 'kind effectiveOn amount balance invoice payment creditNote refund',
    },
  },
};
