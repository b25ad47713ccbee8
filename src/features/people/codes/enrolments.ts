import type { Transaction } from '../../../platform/database/transaction';
import type { StoredSecret } from '../../../platform/secrets/stored-secret';
import type { Books } from '../../../platform/writer/books';
import type { User } from '../user.entity';
import { Enrolment } from './enrolment.entity';

export const CODE_SECRET: StoredSecret = {
  table: 'enrolments',
  column: 'secret',
  name: "the secrets of people's one-time codes",
  remedy:
    'Each person signs in with a recovery code and sets codes up anew. For one who has none, run `quittance user reset-codes`.',
  // Their codes stay on, so that the loss of a key never makes a password enough.
  discard: (transaction, values) =>
    transaction.query("UPDATE enrolments SET secret = '' WHERE tenant_id = $1 AND secret = ANY ($2)", [
      transaction.tenantId,
      values,
    ]),
};

export async function findEnrolment(transaction: Transaction, userId: string): Promise<Enrolment | undefined> {
  const [enrolment] = await transaction.findAll(Enrolment, 'userId', [userId]);
  return enrolment;
}

export async function deleteEnrolment(books: Books, { id }: User): Promise<void> {
  const enrolment = await findEnrolment(books.transaction, id);
  if (enrolment) books.staging.delete(enrolment);
}
