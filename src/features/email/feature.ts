import type { Feature } from '../../platform/features';
import * as emailApi from './api/email.resolver';
import { EmailCursor } from './cursor.entity';
import { Email } from './email.entity';
import { abandonUnsendable, queueEmails, remindOverdue, sendEmails } from './jobs';
import { personalData } from './personal-data';

export const email: Feature = {
  entities: [Email, EmailCursor],
  resolvers: [emailApi],
  eventTypes: ['invoice.email_requested', 'invoice.reminders_set', 'credit_note.email_requested'],
  jobs: [queueEmails, sendEmails, abandonUnsendable, remindOverdue],
  visibility: { records: [{ entity: Email, role: 'READER' }] },
  personalData,
};
