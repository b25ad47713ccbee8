import { FieldResolver, Resolver, Root } from 'type-graphql';
import { mutationsFor } from '../../../../platform/graphql/mutation';
import type { Tenant } from '../../../../platform/writer/tenant.entity';
import { TenantPayload, TenantType } from '../../../tenants/api/tenant.types';
import { UserPayload } from '../../api/user.types';
import { requireCodes, resetCodes } from '../manage-codes';

@Resolver(() => TenantType)
export class CodesResolver {
  @FieldResolver(() => Boolean, { description: 'Whether everyone must give a one-time code to sign in.' })
  requiresCodes(@Root() { requiresCodes }: Tenant): boolean {
    return requiresCodes;
  }
}

export const tenantMutations = mutationsFor('ADMIN', TenantPayload, [
  [
    requireCodes,
    'Makes one-time codes required or optional. Within a second, someone without them can do nothing but set them up. API keys need none.',
  ],
]);

export const userMutations = mutationsFor('ADMIN', UserPayload, [
  [resetCodes, "Removes a person's one-time codes and recovery codes, and signs them out everywhere."],
]);
