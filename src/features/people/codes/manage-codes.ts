// What an admin or the operator does.
import { missingKey } from '../../../platform/secrets/keyring';
import { Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { emitAbout, findUser } from '../user-changes';
import { User } from '../user.entity';
import { RequireCodesInput, ResetCodesInput } from './api/codes.types';
import { CODE_SECRET } from './enrolments';
import { removeCodes } from './own-codes';

export const requireCodes: Operation<RequireCodesInput, { tenant: Tenant }> = {
  name: 'requireCodes',
  input: RequireCodesInput,
  returns: { tenant: Tenant },

  decide(books, { required }) {
    const { tenant, keyring } = books;
    if (required === tenant.requiresCodes) return { tenant };
    // Nobody could set codes up, so everybody would be shut out.
    if (required && !keyring.encrypts(CODE_SECRET)) throw missingKey(CODE_SECRET);
    books.update(tenant, { requiresCodes: required });
    books.emit(required ? 'tenant.codes_required' : 'tenant.codes_waived', { id: tenant.id });
    return { tenant };
  },
};

export const resetCodes: Operation<ResetCodesInput, { user: User }> = {
  name: 'resetCodes',
  input: ResetCodesInput,
  returns: { user: User },

  async decide(books, { userId }) {
    const user = await findUser(books, userId);
    if (!user.hasCodes) return { user };
    if (user.id === books.actor)
      throw new Refusal('INVALID_INPUT', ['userId'], 'Turn your own codes off in your account, with a code.');
    await removeCodes(books, user);
    emitAbout(books, 'user.codes_reset', user);
    return { user };
  },
};
