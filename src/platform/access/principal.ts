export type Role = 'ADMIN' | 'WRITER' | 'READER';

/** Whoever is calling: a person, an API key, a customer's key, or the server itself. */
export interface Principal {
  readonly tenantId: string;
  /** Events name it as their actor. */
  readonly id: string;
  readonly role: Role;
  /** Set if it acts for one customer, and sees only what is theirs. */
  readonly customerId: string | null;
  /** Null follows the tenant's quota. */
  readonly requestsPerMinute: number | null;
  readonly isServerTask?: boolean;
}

/** The part of the server that acts, such as `stripe` or `scheduler`. */
export function serverTask(tenantId: string, name: string): Principal {
  return { tenantId, id: name, role: 'ADMIN', customerId: null, requestsPerMinute: null, isServerTask: true };
}

/** Of the firm itself, as opposed to one of its customers. */
export function isStaff({ customerId }: Principal): boolean {
  return customerId === null;
}

const RANK: Record<Role, number> = { READER: 1, WRITER: 2, ADMIN: 3 };

/** Each role includes the ones below it. */
export function hasRole({ role }: Principal, needed: Role): boolean {
  return RANK[role] >= RANK[needed];
}
