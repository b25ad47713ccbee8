import type { Operation } from '../../platform/writer/operation';
import { Tenant } from '../../platform/writer/tenant.entity';
import { ConfigureRemindersInput } from './api/tenant.types';
import { ReminderSchedule } from './reminder-schedule.entity';

export const configureReminders: Operation<ConfigureRemindersInput, { tenant: Tenant }> = {
  name: 'configureReminders',
  input: ConfigureRemindersInput,
  returns: { tenant: Tenant },

  async decide(books, input) {
    const daysOverdue = [...new Set(input.daysOverdue)].sort((a, b) => a - b);
    const schedule = await books.transaction.findOwn(ReminderSchedule);
    const afresh = { daysOverdue, checkedOn: null, quietThroughSequence: null, quietThrough: null };
    if (schedule) books.update(schedule, afresh);
    else books.insert(ReminderSchedule, afresh);
    books.emit('reminders.configured', { id: books.tenant.id, daysOverdue });
    return { tenant: books.tenant };
  },
};
