import { Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page, whereGiven } from '../../../platform/database/paging';
import type { Context } from '../../../platform/graphql/context';
import { MoneyType } from '../../../platform/graphql/money';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Access, NullableRelation, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { type IdempotentPayload, Input, Key, Submits, type Submitter } from '../../../platform/graphql/submit';
import { type Money, money } from '../../../platform/values/money';
import { PaymentType } from '../../payments/api/payment.types';
import type { Payment } from '../../payments/payment.entity';
import { amountOf } from '../amounts';
import { API_KEY } from '../api-key';
import { assignStripeEvent } from '../assign-stripe-event';
import { dismissStripeEvent, restoreStripeEvent } from '../dismiss-stripe-event';
import { findPayments } from '../find-booked';
import { resolveStripeDuplicate } from '../resolve-stripe-duplicate';
import { configureStripe, findSettings, webhookUrl } from '../settings';
import { SIGNING_SECRET } from '../signing-secret';
import { StripeEvent } from '../stripe-event.entity';
import {
  ConfigureStripeInput,
  ConfigureStripePayload,
  StripeEventConnection,
  StripeEventPayload,
  StripeEventsArgs,
  StripeEventType,
  StripeSettingsType,
} from './stripe.types';

/** Of the listed events that tell of the same money, the one that says most. */
const STANDS_FOR_ITS_MONEY = `item.id = (
  SELECT id FROM stripe_events AS same
  WHERE same.tenant_id = item.tenant_id AND same.payment_intent_id = item.payment_intent_id
    AND (same.kind, same.object_id, same.ordinal) = (item.kind, item.object_id, item.ordinal)
    AND (:anyStatus OR same.status = item.status)
  ORDER BY same.status <> 'WAITING', same.invoice_reference IS NULL, same.id LIMIT 1
)`;

@Resolver()
export class StripeSettingsResolver {
  @QueryFor('ADMIN', () => StripeSettingsType, 'Whether Stripe is configured, and the URL to give it.')
  async stripeSettings(@Ctx() { services, principal, reader }: Context): Promise<Readonly<StripeSettingsType>> {
    const settings = await findSettings(await reader.transaction());
    return {
      configured: Boolean(settings && services.keyring.open(SIGNING_SECRET, settings.tenantId, settings.signingSecret)),
      webhookUrl: webhookUrl(services.publicUrl, principal.tenantId),
      livemode: settings?.livemode,
      configuredAt: settings?.configuredAt,
      hasApiKey: Boolean(settings?.apiKey && services.keyring.open(API_KEY, settings.tenantId, settings.apiKey)),
      apiKeyRefusedAt: settings?.apiKeyRefusedAt,
    };
  }

  @Access('ADMIN')
  @Mutation(() => ConfigureStripePayload, {
    nullable: true,
    description:
      "Sets the secret and the mode by which Stripe's events are accepted, and the key with which Stripe is called.",
  })
  async configureStripe(
    @Key() idempotencyKey: string,
    @Input(ConfigureStripeInput) input: ConfigureStripeInput,
    @Submits() submit: Submitter,
    @Ctx() { services, principal }: Context,
  ): Promise<IdempotentPayload & { webhookUrl?: string }> {
    const payload = await submit.one(configureStripe, idempotencyKey, input);
    if (payload.userErrors.length > 0) return payload;
    return { ...payload, webhookUrl: webhookUrl(services.publicUrl, principal.tenantId) };
  }
}

@Resolver(() => StripeEventType)
export class StripeEventResolver {
  @QueryFor(
    'ADMIN',
    () => StripeEventConnection,
    "Stripe's events that move money, newest first. Those with the status WAITING may need an admin.",
  )
  stripeEvents(
    @Args(() => StripeEventsArgs) args: StripeEventsArgs,
    @Reads() reader: Reader,
  ): Promise<Page<StripeEvent>> {
    const { status, paymentIntentId, distinct } = args;
    return reader.page(newestFirst(StripeEvent), args, (query) => {
      whereGiven<StripeEvent>({ 'item.status = ?': status, 'item.paymentIntentId = ?': paymentIntentId })(query);
      if (distinct) query.andWhere(STANDS_FOR_ITS_MONEY, { anyStatus: !status });
    });
  }

  @FieldResolver(() => MoneyType, {
    nullable: true,
    description: "The money that moved. Null if Stripe's amount is unclear.",
  })
  amount(@Root() event: StripeEvent): Money | undefined {
    const told = amountOf(event);
    return told && money(told.amount, told.currency);
  }

  @NullableRelation(() => PaymentType, 'The payment that it belongs to, once that is booked.')
  payment(@Root() { paymentIntentId }: StripeEvent, @Reads() reader: Reader): Promise<Payment | undefined> {
    return reader.load(findPayments, paymentIntentId);
  }
}

export const stripeMutations = mutationsFor('ADMIN', StripeEventPayload, [
  [assignStripeEvent, 'Books a waiting or dismissed payment to an invoice or a customer, and then what waited for it.'],
  [
    dismissStripeEvent,
    'Leaves a waiting event out of the books, with any other that tells of the same money, now or later.',
  ],
  [
    restoreStripeEvent,
    'Brings a dismissed event back, with any other that tells of the same money. It is booked, or waits.',
  ],
  [
    resolveStripeDuplicate,
    'Links a POSSIBLE_DUPLICATE to the payment or refund that looks like it, or books it as more money.',
  ],
]);
