import type Stripe from 'stripe';
import type { Reply } from '../../support/firm';
import { fail, startPayment, succeed } from './payment-intents';
import { ApiError, type Call, listOf, type Routes } from './protocol';
import { newId, type StripeAccount } from './stripe-account';

type Session = Stripe.Checkout.Session;

export const CREATE_SESSION = 'POST /v1/checkout/sessions';
export const READ_SESSION = 'GET /v1/checkout/sessions/{session}';
export const EXPIRE_SESSION = 'POST /v1/checkout/sessions/{session}/expire';

const [MIN_LIFETIME_SECONDS, MAX_LIFETIME_SECONDS] = [1_800, 86_400];
const [MIN_AMOUNT, MAX_AMOUNT] = [50, 99_999_999];

/** What each session's PaymentIntent will carry. A session's own metadata is not copied to it. */
const intentMetadata = new WeakMap<Session, Stripe.Metadata>();

export const checkoutSessions: Routes = {
  [CREATE_SESSION]: create,

  'GET /v1/checkout/sessions': (account, call) => listOf(sessionsOf(account, call.params.status), call),

  [READ_SESSION](account, { id, params }) {
    const session = findSession(account, id);
    const expands = session.payment_intent && Object.values(params.expand ?? {}).includes('payment_intent');
    return expands ? { ...session, payment_intent: intentOf(account, session) } : session;
  },

  [EXPIRE_SESSION](account, { id }) {
    const session = findSession(account, id);
    if (session.status !== 'open') {
      throw new ApiError(400, 'Only Checkout Sessions with a status in ["open"] can be expired.');
    }
    return expire(account, session);
  },
};

export function sessionsOf(account: StripeAccount, status?: Session['status']) {
  const sessions = account.all<Session>('checkout.session').map(({ id }) => findSession(account, id));
  return sessions.filter((session) => !status || session.status === status);
}

/** The customer pays on the hosted page. A bank debit takes days, and ends with `endDebit`. False if it is too late. */
export async function pay(account: StripeAccount, sessionId: string, method: 'card' | 'debit' = 'card') {
  const session = findSession(account, sessionId);
  if (session.status !== 'open') return false;
  const intent = startPayment(account, session.amount_total!, session.currency!, intentMetadata.get(session));
  Object.assign(session, { status: 'complete', url: null, payment_intent: intent.id });
  if (method === 'card') {
    session.payment_status = 'paid';
    await succeed(account, intent);
  }
  await account.publish('checkout.session.completed', session);
  return true;
}

export async function endDebit(account: StripeAccount, sessionId: string, outcome: 'succeeded' | 'failed') {
  const session = findSession(account, sessionId);
  if (outcome === 'succeeded') session.payment_status = 'paid';
  await (outcome === 'succeeded' ? succeed : fail)(account, intentOf(account, session));
  await account.publish(`checkout.session.async_payment_${outcome}`, session);
}

function create(account: StripeAccount, { params }: Call) {
  const items: Reply[] = Object.values(params.line_items);
  const amount = items.reduce((total, item) => total + item.quantity * item.price_data.unit_amount, 0);
  const { currency } = items[0].price_data;
  checkAmount(amount, currency);
  // As on a new account, which has Managed Payments on.
  if (params.managed_payments?.enabled !== 'false' && items.some((item) => !item.price_data.product_data?.tax_code)) {
    const message = 'Product tax code is required for Managed Payments, which is enabled by default on your account.';
    throw new ApiError(400, message, { param: 'line_items[0]' });
  }
  const expiresAt = Number(params.expires_at ?? account.now + MAX_LIFETIME_SECONDS);
  if (expiresAt < account.now + MIN_LIFETIME_SECONDS || expiresAt > account.now + MAX_LIFETIME_SECONDS) {
    const message = 'The `expires_at` timestamp must be from 30 minutes to 24 hours after Checkout Session creation.';
    throw new ApiError(400, message, { param: 'expires_at' });
  }

  const id = newId('cs_test');
  const session = account.store({
    id,
    object: 'checkout.session',
    amount_subtotal: amount,
    amount_total: amount,
    automatic_tax: { enabled: false, liability: null, provider: null, status: null },
    cancel_url: params.cancel_url ?? null,
    client_reference_id: params.client_reference_id ?? null,
    created: account.now,
    currency,
    custom_fields: [],
    custom_text: { after_submit: null, shipping_address: null, submit: null, terms_of_service_acceptance: null },
    expires_at: expiresAt,
    livemode: false,
    locale: params.locale ?? null,
    metadata: params.metadata ?? {},
    mode: params.mode,
    payment_intent: null,
    payment_method_types: ['card', 'sepa_debit'],
    payment_status: 'unpaid',
    shipping_options: [],
    status: 'open',
    success_url: params.success_url,
    url: `${account.url}/c/pay/${id}`,
  } satisfies Partial<Session> as unknown as Session);
  intentMetadata.set(session, params.payment_intent_data?.metadata ?? {});
  return session;
}

function checkAmount(amount: number, currency: string) {
  const param = 'line_items[0][price_data][unit_amount]';
  const step = { isk: 100, bhd: 10, jod: 10, kwd: 10, omr: 10, tnd: 10 }[currency] ?? 1;
  if (amount % step !== 0) throw new ApiError(400, `The amount must be evenly divisible by ${step}.`, { param });
  if (amount < MIN_AMOUNT) {
    const message = "The Checkout Session's total amount must convert to at least 50 cents.";
    throw new ApiError(400, message, { code: 'amount_too_small' });
  }
  if (amount > MAX_AMOUNT) {
    const message = "The Checkout Session's total amount must convert to no more than $999,999.99.";
    throw new ApiError(400, message, { code: 'amount_too_large' });
  }
}

function findSession(account: StripeAccount, id: string) {
  const session = account.find<Session>('checkout.session', id);
  return session.status === 'open' && session.expires_at <= account.now ? expire(account, session) : session;
}

function expire(account: StripeAccount, session: Session) {
  Object.assign(session, { status: 'expired', url: null });
  void account.publish('checkout.session.expired', session);
  return session;
}

function intentOf(account: StripeAccount, session: Session) {
  return account.find<Stripe.PaymentIntent>('payment_intent', session.payment_intent as string);
}
