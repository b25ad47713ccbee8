// The steps that every way of signing in shares.
import type { FastifyReply } from 'fastify';
import { declared } from '../../platform/features';
import type { Services } from '../../platform/services';
import { indexBy, pluck, present } from '../../platform/values/collections';
import { AuthError, type Choice } from './auth-error';
import { type SignedIn, startSession } from './sessions/start-session';
import { databaseTurns } from './turns';
import { User } from './user.entity';

export interface Answers {
  tenantId?: string;
  code?: string;
}

/** In every tenant: those who are active, and those whose invitation still stands. */
export function findUsersByEmail({ database, clock }: Services, email: string): Promise<User[]> {
  return databaseTurns.take(() =>
    database.runAcrossTenants('control', async (transaction) => {
      const table = transaction.table(User);
      const rows = await transaction.query<object>(
        `SELECT ${table.selection} FROM users AS item
         WHERE email = $1 AND (status = 'ACTIVE' OR invitation_expires_at > $2)`,
        [email, clock()],
      );
      return rows.map((row) => table.hydrate(row));
    }),
  );
}

/** For a caller who has proved to be all of these users. It asks which one they mean, and then for that one's code. */
export async function finishSignIn(
  services: Services,
  reply: FastifyReply,
  users: User[],
  { tenantId, code }: Answers,
): Promise<SignedIn> {
  const [user, another] = tenantId ? users.filter((each) => each.tenantId === tenantId) : users;
  if (!user) throw new AuthError('UNAUTHENTICATED', 'The email or the password is wrong.');
  if (another) {
    const tenants = await tenantsOf(services, users);
    throw new AuthError('UNAUTHENTICATED', 'Choose a firm.', { reason: 'TENANT_NEEDED', tenants });
  }
  if (user.hasCodes) {
    if (!code) throw new AuthError('UNAUTHENTICATED', 'Enter your one-time code.', { reason: 'CODE_NEEDED' });
    const [checkCode] = declared('signIn').flatMap((each) => each.checkCode ?? []);
    await present(checkCode)(services, user, code);
  }
  return startSession(services, reply, user);
}

/** In the order in which they first invited the address. The page suggests the first, and any admin can choose a name. */
async function tenantsOf({ database }: Services, users: User[]): Promise<Choice[]> {
  const tenants = await database.runAcrossTenants('control', (transaction) =>
    transaction.query<Choice>('SELECT id, name FROM tenants WHERE id = ANY ($1) ORDER BY name, id', [
      pluck(users, 'tenantId'),
    ]),
  );
  const byTenant = indexBy(users, ({ tenantId }) => tenantId);
  const invitedAt = ({ id }: Choice): number => present(byTenant.get(id)).createdAt.getTime();
  return tenants.sort((one, other) => invitedAt(one) - invitedAt(other));
}
