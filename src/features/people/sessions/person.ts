import type { Principal, Role } from '../../../platform/access/principal';
import type { Transaction } from '../../../platform/database/transaction';
import { indexBy, pluck } from '../../../platform/values/collections';
import { User } from '../user.entity';
import type { Session } from './session.entity';

/** A user, calling through one of their sessions. */
export class Person implements Principal {
  readonly tenantId: string;
  readonly id: string;
  readonly role: Role;
  readonly customerId = null;
  readonly requestsPerMinute = null;

  constructor(
    readonly user: User,
    readonly session: Session,
    /** The tenant requires codes and they have none, so the session opens nothing but the way to set them up. */
    readonly mustEnrol: boolean,
  ) {
    this.tenantId = user.tenantId;
    this.id = user.id;
    this.role = user.role;
  }

  get secretHash(): Buffer {
    return this.session.secretHash;
  }
}

/** A user who acts with no session, such as by a link. */
export function asPrincipal({ tenantId, id, role }: User): Principal {
  return { tenantId, id, role, customerId: null, requestsPerMinute: null };
}

/** The sessions may be of many tenants. */
export async function peopleBehind(transaction: Transaction, sessions: Session[]): Promise<Person[]> {
  if (sessions.length === 0) return [];
  const table = transaction.table(User);
  const rows = await transaction.query<User & { requiresCodes: boolean }>(
    `SELECT ${table.selection}, requires_codes AS "requiresCodes"
     FROM users AS item JOIN tenants ON tenants.id = item.tenant_id
     WHERE item.tenant_id = ANY ($1) AND item.id = ANY ($2) AND status = 'ACTIVE'`,
    [[...new Set(pluck(sessions, 'tenantId'))], pluck(sessions, 'userId')],
  );
  const users = indexBy(rows, ({ tenantId, id }) => `${tenantId} ${id}`);
  return sessions.flatMap((session) => {
    const row = users.get(`${session.tenantId} ${session.userId}`);
    return row ? new Person(table.hydrate(row), session, row.requiresCodes && !row.hasCodes) : [];
  });
}
