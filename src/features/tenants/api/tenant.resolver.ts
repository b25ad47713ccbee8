import { createHmac } from 'node:crypto';
import { Ctx, Int, Resolver, Root } from 'type-graphql';
import { hasRole } from '../../../platform/access/principal';
import type { Transaction } from '../../../platform/database/transaction';
import { VERSION_FIELD } from '../../../platform/graphql/expected-version';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, NullableRelation, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { isOutboundHeldIn } from '../../../platform/jobs/outbound-hold';
import type { Tenant } from '../../../platform/writer/tenant.entity';
import { versionOf } from '../../../platform/writer/versions';
import { configureReminders } from '../configure-reminders';
import { linkSecrets, openLinkSecret } from '../link-secret';
import { closePeriod, reopenPeriod } from '../periods';
import { ReminderSchedule } from '../reminder-schedule.entity';
import { editableSettings, updateTenant } from '../update-tenant';
import { TenantPayload, TenantType } from './tenant.types';

@Resolver(() => TenantType)
export class TenantResolver {
  @QueryFor('READER', () => TenantType, 'The tenant that the API key belongs to.')
  tenant(@Reads() reader: Reader): Promise<Tenant> {
    return reader.tenant();
  }

  @QueryFor(
    'READER',
    () => Boolean,
    'Whether email and webhooks wait for the operator to release them, as after a restore.',
  )
  outboundHeld(@Reads() reader: Reader): Promise<boolean> {
    return reader.load(loadHold, reader.principal.tenantId);
  }

  @NullableRelation(() => String, VERSION_FIELD.description)
  @Costly()
  async version(@Root() tenant: Tenant, @Reads() reader: Reader): Promise<string> {
    return versionOf(editableSettings(tenant, await reader.findBy(ReminderSchedule, 'tenantId', tenant.id)));
  }

  @NullableRelation(
    () => String,
    'A lasting secret of 32 bytes, in hex, with which a client can encrypt what it leaves on a device. It opens nothing on the server. WRITER and ADMIN only.',
  )
  async storageSecret(@Ctx() { reader, principal, services }: Context): Promise<string | undefined> {
    if (!hasRole(principal, 'WRITER')) return undefined;
    const { tenantId } = principal;
    const secret = openLinkSecret(services.keyring, tenantId, await reader.load(linkSecrets, tenantId));
    return secret && createHmac('sha256', secret).update('storage').digest('hex');
  }

  @NullableRelation(
    () => [Int],
    'The days after its due date on which an unpaid invoice is emailed again. Empty while off. Staff only.',
  )
  async reminderDaysOverdue(@Root() { id }: Tenant, @Reads() reader: Reader): Promise<number[]> {
    return (await reader.findBy(ReminderSchedule, 'tenantId', id))?.daysOverdue ?? [];
  }
}

async function loadHold(transaction: Transaction): Promise<boolean[]> {
  return [await isOutboundHeldIn(transaction)];
}

export const tenantMutations = mutationsFor('ADMIN', TenantPayload, [
  [closePeriod, 'Refuses all later postings dated on or before a day.'],
  [reopenPeriod, 'Allows postings in a closed period again, and logs why.'],
  [updateTenant, 'Changes settings. Invoices already sent keep their details.'],
  [configureReminders, 'Turns reminders on or off. Invoices that are overdue already get one reminder at once.'],
]);
