import type { Books } from '../../platform/writer/books';
import { ReminderChoice } from './reminder-choice.entity';

/** `earlier` is the invoice's stored choice, if it has one. */
export function chooseReminders(
  books: Books,
  invoiceId: string,
  sendsReminders: boolean,
  earlier?: ReminderChoice,
): ReminderChoice {
  if (!earlier) return books.insert(ReminderChoice, { invoiceId, sendsReminders });
  books.update(earlier, { sendsReminders });
  return earlier;
}
