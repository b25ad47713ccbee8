import { DeniedError, type ErrorCode } from '../../platform/graphql/errors';

/** A tenant that someone may sign in to. */
export interface Choice {
  id: string;
  name: string;
}

interface Details {
  /** For programs, such as CODE_NEEDED. */
  reason?: string;
  /** The member of the request's body that is at fault. */
  field?: string;
  tenants?: Choice[];
}

/** A refusal by a route under /auth. */
export class AuthError extends DeniedError {
  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(code, message);
    Object.assign(this.extensions, details);
  }
}

export function badField(field: string, message: string): AuthError {
  return new AuthError('BAD_USER_INPUT', message, { field });
}

export function deadLink(): AuthError {
  const message = 'This link has been used or has expired, or was not copied whole.';
  return new AuthError('BAD_USER_INPUT', message, { reason: 'LINK_INVALID' });
}
