import type { Feature } from '../../platform/features';
import { Tenant } from '../../platform/writer/tenant.entity';
import * as howToPayApi from './api/how-to-pay.resolver';
import * as numberingApi from './api/numbering.resolver';
import * as tenantApi from './api/tenant.resolver';
import { LINK_SECRET } from './link-secret';
import { ReminderSchedule } from './reminder-schedule.entity';

export const tenants: Feature = {
  entities: [ReminderSchedule],
  resolvers: [tenantApi, numberingApi, howToPayApi],
  pages: ['settings'],
  eventTypes: ['tenant.updated', 'numbering.configured', 'reminders.configured', 'period.closed', 'period.reopened'],
  secrets: [LINK_SECRET],
  visibility: {
    records: [{ entity: Tenant, role: 'READER' }],
    customerFields: { Query: 'howToPay', HowToPay: 'name paymentInstructions bankDetails' },
  },
};
