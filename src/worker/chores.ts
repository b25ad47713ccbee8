import type { Services } from '../books/services';
import { type Chore, wake } from './chore';
import { EMAIL_CHORES } from './email-tasks';
import { markOverdue } from './mark-overdue';
import { STRIPE_CHORES } from './stripe-chores';

export const CHORES: Chore[] = [markOverdue, ...EMAIL_CHORES, ...STRIPE_CHORES];

export function wakeChoresOnCommit({ writer, database, logger }: Services): void {
  writer.on('committed', ({ tenantId, eventTypes }) => {
    for (const chore of CHORES.filter(({ wakeOn }) => wakeOn?.some((type) => eventTypes.includes(type)))) {
      wake(database, chore, tenantId).catch((err: unknown) =>
        logger.warn({ err, chore: chore.name }, 'left to the next sweep'),
      );
    }
  });
}
