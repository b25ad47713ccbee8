import type { Feature } from '../../platform/features';
import * as linkApi from './api/link.resolver';
import { personalData } from './personal-data';
import { ReplacedLink } from './replaced-link.entity';

export const paymentLinks: Feature = {
  entities: [ReplacedLink],
  resolvers: [linkApi],
  eventTypes: ['invoice.link_replaced'],
  visibility: { customerFields: { Invoice: 'paymentPageUrl' } },
  personalData,
};
