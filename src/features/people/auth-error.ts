import { DeniedError, type ErrorCode } from '../../platform/graphql/errors';

interface Details {
  /** For programs, such as CODE_NEEDED. */
  reason?: string;
  /** The member of the request's body that is at fault. */
  field?: string;
  tenants?: { id: string; name: string }[];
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
