import { Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page, whereGiven } from '../../database/paging';
import { Payment } from '../../payments/payment.entity';
import { amountOf } from '../../stripe/amounts';
import { assignStripeEvent, dismissStripeEvent } from '../../stripe/review';
import { configureStripe, findSettings, webhookUrl } from '../../stripe/settings';
import { StripeEvent } from '../../stripe/stripe-event.entity';
import { type Money, money } from '../../values/money';
import type { Context } from '../context';
import { Access, Reads, Relation } from '../fields';
import { MoneyType } from '../money';
import type { IdempotentPayload } from '../payload';
import { PaymentType } from '../payments/payment.types';
import type { Reader } from '../reader';
import { Input, Key, Submits, type Submitter } from '../submit';
import {
  AssignStripeEventInput,
  ConfigureStripeInput,
  ConfigureStripePayload,
  DismissStripeEventInput,
  StripeEventConnection,
  StripeEventPayload,
  StripeEventsArgs,
  StripeEventType,
  StripeSettingsType,
} from './stripe.types';

@Resolver()
export class StripeSettingsResolver {
  @Access('ADMIN')
  @Query(() => StripeSettingsType, { description: 'Whether Stripe is configured, and the URL to give it.' })
  async stripeSettings(@Ctx() { services, key, reader }: Context): Promise<Readonly<StripeSettingsType>> {
    const settings = await findSettings(await reader.transaction());
    return {
      configured: settings !== undefined,
      webhookUrl: webhookUrl(services.publicUrl, key.tenantId),
      livemode: settings?.livemode,
      configuredAt: settings?.configuredAt,
    };
  }

  @Access('ADMIN')
  @Mutation(() => ConfigureStripePayload, {
    nullable: true,
    description: "Sets the secret and the mode by which Stripe's events are accepted.",
  })
  async configureStripe(
    @Key() idempotencyKey: string,
    @Input(ConfigureStripeInput) input: ConfigureStripeInput,
    @Submits() submit: Submitter,
    @Ctx() { services, key }: Context,
  ): Promise<IdempotentPayload & { webhookUrl?: string }> {
    const payload = await submit.one(configureStripe, idempotencyKey, input);
    if (payload.userErrors.length > 0) return payload;
    return { ...payload, webhookUrl: webhookUrl(services.publicUrl, key.tenantId) };
  }
}

@Resolver(() => StripeEventType)
export class StripeEventResolver {
  @Access('ADMIN')
  @Query(() => StripeEventConnection, {
    description: "Stripe's events that move money, newest first. Those with the status WAITING may need an admin.",
  })
  stripeEvents(
    @Args(() => StripeEventsArgs) args: StripeEventsArgs,
    @Reads() reader: Reader,
  ): Promise<Page<StripeEvent>> {
    return reader.page(
      newestFirst(StripeEvent),
      args,
      whereGiven({ 'item.status = ?': args.status, 'item.paymentIntentId = ?': args.paymentIntentId }),
    );
  }

  @FieldResolver(() => MoneyType, {
    nullable: true,
    description: "The money that moved. Null if Stripe's amount is unclear.",
  })
  amount(@Root() event: StripeEvent): Money | undefined {
    const told = amountOf(event);
    return told && money(told.amount, told.currency);
  }

  @Relation(() => PaymentType, { nullable: true, description: 'The payment that it belongs to, once that is booked.' })
  async payment(@Root() { paymentIntentId }: StripeEvent, @Reads() reader: Reader): Promise<Payment | undefined> {
    return (await reader.findAll(Payment, 'externalId', paymentIntentId)).at(-1);
  }

  @Access('ADMIN')
  @Mutation(() => StripeEventPayload, {
    nullable: true,
    description: 'Books a waiting or dismissed payment to an invoice or a customer, and then what waited for it.',
  })
  assignStripeEvent(
    @Key() key: string,
    @Input(AssignStripeEventInput) input: AssignStripeEventInput,
    @Submits() submit: Submitter,
  ): Promise<IdempotentPayload> {
    return submit.one(assignStripeEvent, key, input);
  }

  @Access('ADMIN')
  @Mutation(() => StripeEventPayload, {
    nullable: true,
    description: 'Leaves a waiting event out of the books, with any other that tells of the same money, now or later.',
  })
  dismissStripeEvent(
    @Key() key: string,
    @Input(DismissStripeEventInput) input: DismissStripeEventInput,
    @Submits() submit: Submitter,
  ): Promise<IdempotentPayload> {
    return submit.one(dismissStripeEvent, key, input);
  }
}
