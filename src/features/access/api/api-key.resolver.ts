import { Ctx, Int, Mutation, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import type { Context } from '../../../platform/graphql/context';
import { DeniedError } from '../../../platform/graphql/errors';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Access, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { DateTimeScalar } from '../../../platform/graphql/scalars';
import { type IdempotentPayload, Input, Key, Submits, type Submitter } from '../../../platform/graphql/submit';
import { levelAt, quotaOf, withinReach } from '../../../platform/quotas/buckets';
import { tokensIn } from '../../../platform/quotas/lease';
import { QuotaBucket } from '../../../platform/quotas/quota-bucket.entity';
import { CustomerType } from '../../customers/api/customer.types';
import { Customer } from '../../customers/customer.entity';
import { ApiKey } from '../api-key.entity';
import { createApiKey } from '../create-api-key';
import { revokeApiKey } from '../revoke-api-key';
import { makeSecret } from '../secrets';
import { ApiKeyConnection, ApiKeyPayload, ApiKeyType, CreateApiKeyInput } from './api-key.types';

@Resolver(() => ApiKeyType)
export class ApiKeyResolver {
  @QueryFor('READER', () => ApiKeyType, 'The API key that sent this request. A person asks for `me` instead.')
  viewer(@Ctx() { principal }: Context): ApiKey {
    if (principal instanceof ApiKey) return principal;
    throw new DeniedError('FORBIDDEN', 'viewer describes an API key, and this request was not sent with one.');
  }

  @QueryFor('ADMIN', () => ApiKeyConnection, 'API keys, newest first, with the revoked and expired ones.')
  apiKeys(@Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<ApiKey>> {
    return reader.page(newestFirst(ApiKey), args);
  }

  @NullableRelation(() => CustomerType, 'The customer that it is limited to, if any.')
  async customer(@Root() { customerId }: ApiKey, @Reads() reader: Reader): Promise<Customer | undefined> {
    return customerId === null ? undefined : reader.get(Customer, customerId);
  }

  @Relation(() => Int, "Its quota. The tenant's keys also share the tenant's quota.")
  async requestsPerMinute(@Root() key: ApiKey, @Reads() reader: Reader): Promise<number> {
    return quotaOf(key, await reader.tenant());
  }

  @NullableRelation(
    () => Int,
    "How many requests it could send at once now, within its own quota and the tenant's. Staff only.",
  )
  async requestsRemaining(@Root() key: ApiKey, @Ctx() { reader, services }: Context): Promise<number> {
    const [tenant, tenantBucket, keyBucket] = await Promise.all([
      reader.tenant(),
      reader.findBy(QuotaBucket, 'holderId', key.tenantId),
      reader.findBy(QuotaBucket, 'holderId', key.id),
    ]);
    const now = services.clock();
    const shared = levelAt(now, tenant.requestsPerMinute, tenantBucket);
    const own = levelAt(now, quotaOf(key, tenant), keyBucket);
    return tokensIn([own, withinReach(key, shared)]);
  }

  @NullableRelation(
    () => DateTimeScalar,
    'When it last sent a request, to within a second. Null if it never has. Staff only.',
  )
  async lastUsedAt(@Root() { id }: ApiKey, @Reads() reader: Reader): Promise<Date | undefined> {
    return (await reader.findBy(QuotaBucket, 'holderId', id))?.countedAt;
  }

  @Access('ADMIN')
  @Mutation(() => ApiKeyPayload, { nullable: true, description: 'Makes an API key, and shows its secret this once.' })
  async createApiKey(
    @Key() key: string,
    @Input(CreateApiKeyInput) input: CreateApiKeyInput,
    @Submits() submit: Submitter,
    @Ctx() context: Context,
  ): Promise<IdempotentPayload & { secret?: string }> {
    const { secret, ...stored } = makeSecret(context.principal.tenantId);
    const payload = await submit.one(createApiKey, key, input, stored);
    return payload.replayed || payload.userErrors.length > 0 ? payload : { ...payload, secret };
  }
}

export const apiKeyMutations = mutationsFor('ADMIN', ApiKeyPayload, [
  [
    revokeApiKey,
    'Stops a key on every server within a second. The last ADMIN key that works cannot be revoked, unless a person is an admin.',
  ],
]);
