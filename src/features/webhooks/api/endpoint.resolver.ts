import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { create } from '../../../platform/database/entity';
import { newestFirst } from '../../../platform/database/paging';
import { declared } from '../../../platform/features';
import { PageArgs } from '../../../platform/graphql/connection';
import type { Context } from '../../../platform/graphql/context';
import { VERSION_FIELD } from '../../../platform/graphql/expected-version';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, NullableRelation, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import type { Services } from '../../../platform/services';
import { versionOf } from '../../../platform/writer/versions';
import { createWebhookEndpoint, MAX_ENDPOINTS } from '../create-webhook-endpoint';
import { deleteWebhookEndpoint } from '../delete-webhook-endpoint';
import { WebhookEndpoint } from '../endpoint.entity';
import { type AddressCheck, editableEndpoint, type EndpointResult } from '../endpoints';
import { leadsToRefusedAddress } from '../resolve-host';
import { rotateWebhookSecret } from '../rotate-webhook-secret';
import { WebhookSecret } from '../secret.entity';
import { WEBHOOK_SECRET } from '../secrets';
import { updateWebhookEndpoint } from '../update-webhook-endpoint';
import { WebhookEndpointPayload, WebhookEndpointType } from './endpoint.types';

@Resolver(() => WebhookEndpointPayload)
export class WebhookEndpointResolver {
  @QueryFor(
    'ADMIN',
    () => [WebhookEndpointType],
    `The endpoints that are not deleted, newest first. There are at most ${MAX_ENDPOINTS}.`,
  )
  async webhookEndpoints(@Reads() reader: Reader): Promise<WebhookEndpoint[]> {
    const { nodes } = await reader.page(
      newestFirst(WebhookEndpoint),
      create(PageArgs, { first: MAX_ENDPOINTS }),
      (query) => query.andWhere('item.deletedAt IS NULL'),
    );
    return nodes;
  }

  @QueryFor('ADMIN', () => [String], 'The event types that an endpoint can choose from.')
  webhookEventTypes(): readonly string[] {
    return declared('eventTypes');
  }

  @NullableRelation(
    () => String,
    'whsec_…; only `createWebhookEndpoint`, `rotateWebhookSecret` and their replays return it.',
  )
  async secret(
    @Root() { secretId }: EndpointResult,
    @Ctx() { reader, services }: Context,
  ): Promise<string | undefined> {
    if (!secretId) return undefined;
    const { tenantId, secret } = await reader.get(WebhookSecret, secretId);
    return services.keyring.open(WEBHOOK_SECRET, tenantId, secret);
  }
}

@Resolver(() => WebhookEndpointType)
export class EndpointVersionResolver {
  @FieldResolver(() => String, VERSION_FIELD)
  @Costly()
  version(@Root() endpoint: WebhookEndpoint): string {
    return versionOf(editableEndpoint(endpoint));
  }
}

async function checkAddress({ settings }: Services, { url }: { url?: string }): Promise<AddressCheck> {
  return { isAddressRefused: await leadsToRefusedAddress(url, settings.webhookAllowCidrs) };
}

export const endpointMutations = mutationsFor('ADMIN', WebhookEndpointPayload, [
  [
    createWebhookEndpoint,
    'Has every later event posted to a URL, signed to Standard Webhooks.',
    { generate: checkAddress },
  ],
  [updateWebhookEndpoint, "Changes an endpoint's URL or types, or disables or enables it.", { generate: checkAddress }],
  [deleteWebhookEndpoint, 'Stops an endpoint for good. Its pending deliveries become dead letters.'],
  [rotateWebhookSecret, 'Gives an endpoint a new secret. Requests carry both signatures until the overlap ends.'],
]);
