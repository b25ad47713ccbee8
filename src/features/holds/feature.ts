import type { Feature } from '../../platform/features';
import { namedByOpenHolds } from './accounts-in-use';
import * as holdApi from './api/hold.resolver';
import { expireHolds } from './expire-holds';
import { HOLDS_CSV } from './export-holds';
import { HoldShare } from './hold-share.entity';
import { Hold } from './hold.entity';
import { personalData } from './personal-data';
import { verify } from './verify-rules';

export const holds: Feature = {
  entities: [Hold, HoldShare],
  resolvers: [holdApi],
  eventTypes: ['hold.placed', 'hold.captured', 'hold.released', 'hold.expired'],
  jobs: [expireHolds],
  verify,
  personalData,
  accountUses: [namedByOpenHolds],
  visibility: { records: [{ entity: Hold, role: 'READER' }] },
  exports: [HOLDS_CSV],
};
