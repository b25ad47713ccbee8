import type { Services } from '../../../platform/services';
import { Tenant } from '../../../platform/writer/tenant.entity';
import type { Person } from '../sessions/person';
import { CODE_SECRET, findEnrolment } from './enrolments';

export async function describeCodes({ database, keyring }: Services, person: Person | undefined): Promise<object> {
  if (!person) return {};
  const { id, tenantId, hasCodes, passwordHash } = person.user;
  const [tenant, enrolment] = await database.run('read', tenantId, (transaction) =>
    Promise.all([transaction.find(Tenant, tenantId), findEnrolment(transaction, id)]),
  );
  return {
    codes: {
      enabled: hasCodes,
      required: tenant?.requiresCodes,
      available: keyring.encrypts(CODE_SECRET),
      recoveryCodesLeft: enrolment?.recoveryHashes.length ?? 0,
      needsPassword: passwordHash !== null,
    },
  };
}
