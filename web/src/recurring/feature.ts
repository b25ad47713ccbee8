import type { Feature } from '../shell/feature';
import { headlines, subjects } from './activity';
import { InvoiceSchedule } from './invoice-schedule';
import { SCHEDULES } from './schedule';
import { EditSchedule, NewSchedule } from './schedule-forms';
import { CustomerSchedules, ScheduleList } from './schedule-list';
import { SchedulePage } from './schedule-page';

export const recurring: Feature = {
  pages: [
    { path: SCHEDULES, component: ScheduleList, tab: 'Recurring' },
    { path: `${SCHEDULES}/new`, component: NewSchedule, role: 'WRITER' },
    { path: `${SCHEDULES}/:id`, component: SchedulePage },
    { path: `${SCHEDULES}/:id/edit`, component: EditSchedule, role: 'WRITER' },
  ],
  headlines,
  subjects,
  customerViews: [{ name: 'recurring', label: 'Recurring', component: CustomerSchedules }],
  invoiceSections: [InvoiceSchedule],
};
