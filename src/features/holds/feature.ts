import type { Feature } from '../../platform/features';
import { namedByOpenHolds } from './accounts-in-use';
import * as holdApi from './api/hold.resolver';
import { expireHolds } from './expire-holds';
import { HOLDS_CSV } from './export-holds';
import { EVENT_BY_STATUS } from './hold-events';
import { HoldShare } from './hold-share.entity';
import { Hold } from './hold.entity';
import { verify } from './verify-rules';

export const holds: Feature = {
  entities: [Hold, HoldShare],
  resolvers: [holdApi],
  pages: ['holds'],
  eventTypes: Object.values(EVENT_BY_STATUS),
  jobs: [expireHolds],
  verify,
  accountUses: [namedByOpenHolds],
  visibility: { records: [{ entity: Hold, role: 'READER' }] },
  exports: [HOLDS_CSV],
};
