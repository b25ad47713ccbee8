import type { Hold, Leg } from '../outside/wallet-book';
import { most, percentOf, toMoney } from '../units';
import type { Marketplace, Request } from './marketplace';

type Act = (place: Marketplace) => Promise<unknown> | undefined;

const ESCROW = 'bank:escrow';
const HOUR_MS = 3_600_000;

export async function openAccounts(place: Marketplace) {
  for (const [code, type] of [
    ['accounts-receivable', 'ASSET'],
    ['customer-credit', 'LIABILITY'],
    ['tax-payable', 'LIABILITY'],
  ] as const)
    place.book.accounts.set(code, { type });
  await place.open('banks', { type: 'ASSET' });
  await place.open('bank:main', { type: 'ASSET', parentCode: 'banks' });
  await place.open(ESCROW, { type: 'ASSET', parentCode: 'banks', noOverdraft: true });
  await place.open('fees', { type: 'REVENUE' });
  await place.open('fee:sales', { type: 'REVENUE', parentCode: 'fees' });
  await place.open('fee:payouts', { type: 'REVENUE', parentCode: 'fees' });
  await place.open('reserve', { type: 'LIABILITY', noOverdraft: true });
  await place.open('wallets', { type: 'LIABILITY' });
  await place.open('wallet:On_credit', { type: 'LIABILITY', parentCode: 'wallets' });
  for (let count = 0; count < 3; count++) await signUp(place);
}

function signUp(place: Marketplace) {
  return place.open(place.dice.name('wallet:User_'), { type: 'LIABILITY', parentCode: 'wallets', noOverdraft: true });
}

function move(debited: string, credited: string, currency: string, amount: bigint): Leg[] {
  const legs = [
    { code: debited, currency, amount },
    { code: credited, currency, amount: -amount },
  ];
  return amount === 0n ? [] : legs;
}

function mirror(legs: Leg[]) {
  return legs.map((leg) => ({ ...leg, amount: -leg.amount }));
}

function entriesOf(legs: Leg[]) {
  return legs.map(({ code, currency, amount }) => ({
    accountCode: code,
    direction: amount > 0n ? 'DEBIT' : 'CREDIT',
    amount: toMoney(amount > 0n ? amount : -amount, currency),
  }));
}

function topUp(place: Marketplace) {
  return move(place.dice.pick([ESCROW, 'bank:main']), place.wallet(), place.currency(), place.dice.amount());
}

/** The payer may be the payee, or pass on at once what another leg brings. */
function transfer(place: Marketplace) {
  const { dice } = place;
  const [payer, currency] = [dice.chance(10) ? 'reserve' : place.wallet(), place.currency()];
  return move(payer, dice.chance(10) ? 'reserve' : place.wallet(), currency, place.amountFrom(payer, currency));
}

function manyTransfers(place: Marketplace) {
  return place.dice.some(4, () => transfer(place)).flat();
}

function payout(place: Marketplace) {
  const [wallet, currency] = [place.wallet(), place.currency()];
  const amount = place.amountFrom(wallet, currency);
  const fee = percentOf(amount, '2');
  return [...move(wallet, ESCROW, currency, amount - fee), ...move(wallet, 'fee:payouts', currency, fee)];
}

function sweepEscrow(place: Marketplace, currency = place.currency()) {
  return move('bank:main', ESCROW, currency, place.amountFrom(ESCROW, currency));
}

/** Mostly one request, and otherwise a batch. */
function sendSome(place: Marketplace, mutation: string, make: () => Request) {
  return place.send(mutation, place.dice.some(place.dice.chance(30) ? 5 : 1, make));
}

function posting(place: Marketplace, legs: Leg[]): Request {
  const { book, clerk } = place;
  const [day, externalId] = [place.day(), place.externalId(book.postings)];
  return {
    input: { description: 'Transfer', entries: entriesOf(legs), effectiveOn: day, externalId },
    objections: () => [...book.objectionsToId(externalId, book.postings), ...book.objectionsTo(legs)],
    onAccepted({ transaction }) {
      const isLimited = ({ code }: Leg) => book.accounts.get(code)!.noOverdraft;
      const goesBeyond = (leg: Leg) => -book.signOf(leg.code) * leg.amount > book.available(leg.code, leg.currency);
      clerk.note('a leg that another leg pays for', legs.filter(isLimited).some(goesBeyond));
      book.postings.push({ id: transaction.id, day, legs, externalId });
    },
  };
}

function post(...kinds: ((place: Marketplace) => Leg[])[]): Act {
  return (place) => sendSome(place, 'postTransaction', () => posting(place, place.dice.pick(kinds)(place)));
}

const placeHolds: Act = (place) =>
  sendSome(place, 'placeHold', () => {
    const { book, dice } = place;
    const [legs, externalId] = [
      dice.pick([transfer, transfer, manyTransfers, payout])(place),
      place.externalId(book.holds),
    ];
    const expiresAt = dice.chance(65) ? new Date(place.now.getTime() + (1 + dice.below(30)) * HOUR_MS) : undefined;
    return {
      input: { description: 'Order', entries: entriesOf(legs), expiresAt, externalId },
      objections: () => [...book.objectionsToId(externalId, book.holds), ...book.objectionsTo(legs)],
      onAccepted: ({ hold }) => book.holds.push({ id: hold.id, legs, expiresAt, externalId }),
    };
  });

function someHold({ book, dice }: Marketplace) {
  return (dice.chance(75) && dice.pick(book.openHolds)) || dice.recent(book.holds)!;
}

/** Less than was held, or with a tip of all that is left or the least bit more. The platform takes its commission. */
function finalPrice({ book, dice }: Marketplace, { legs: [payer, payee] }: Hold) {
  const { code, currency, amount: held } = payer!;
  const tip = most(book.available(code, currency), 0n) + BigInt(dice.below(2));
  const price = dice.chance(40) ? held + tip : dice.upTo(held);
  const commission = percentOf(price, '12.5');
  return [...move(code, payee!.code, currency, price - commission), ...move(code, 'fee:sales', currency, commission)];
}

const captureHolds: Act = (place) => {
  const { book, clerk, dice } = place;
  if (book.holds.length === 0) return;
  return sendSome(place, 'captureHold', () => {
    const [hold, day, externalId] = [someHold(place), place.day(), place.externalId(book.postings)];
    const given = dice.chance(60) ? finalPrice(place, hold) : undefined;
    const legs = given ?? hold.legs;
    return {
      input: { holdId: hold.id, entries: given && entriesOf(given), effectiveOn: day, externalId },
      objections() {
        clerk.note('a capture of a lapsed hold', book.statusOf(hold) === 'EXPIRED');
        clerk.note('a second capture', hold.ending === 'CAPTURED');
        const isOpen = book.statusOf(hold) === 'OPEN';
        const toEntries = isOpen ? book.objectionsTo(legs, hold) : book.objectionsToClosing(hold);
        return [...book.objectionsToId(externalId, book.postings), ...toEntries];
      },
      onAccepted(payload) {
        hold.ending = 'CAPTURED';
        book.postings.push({ id: payload.hold.transaction.id, day, legs, externalId });
        clerk.note(given ? 'a capture with a commission' : 'a capture as held');
      },
    };
  });
};

const releaseHolds: Act = (place) => {
  if (place.book.holds.length === 0) return;
  return sendSome(place, 'releaseHold', () => {
    const hold = someHold(place);
    return {
      input: { holdId: hold.id },
      objections: () => [...place.book.objectionsToClosing(hold)],
      onAccepted: () => (hold.ending = 'RELEASED'),
    };
  });
};

const reverse: Act = (place) => {
  const { book, dice } = place;
  const original = dice.pick(book.postings.filter(({ id }) => id).slice(-8));
  if (!original) return;
  const legs = mirror(original.legs);
  const request: Request = {
    input: { transactionId: original.id },
    objections: () => (original.isReversed ? [{ code: 'ALREADY_REVERSED' }] : [...book.objectionsTo(legs)]),
    onAccepted() {
      original.isReversed = true;
      book.postings.push({ day: place.today, legs });
    },
  };
  return place.send('reverseTransaction', [request]);
};

/** Operations that know nothing of wallets are bound by the limit too. */
const takePayment: Act = async (place) => {
  const [currency, amount] = [place.currency(), place.dice.amount()];
  const input = { customerId: place.customerId, accountCode: ESCROW, amount: toMoney(amount, currency) };
  const { payment } = await place.clerk.enter('recordPayment', { ...input, externalId: place.dice.name('payment-') });
  const legs = move(ESCROW, 'customer-credit', currency, amount);
  place.book.postings.push({ day: place.today, legs });
  place.payments.push({ id: payment.id, legs });
};

const bouncePayment: Act = async (place) => {
  const { book, payments } = place;
  const payment = payments.at(-1);
  if (!payment) return;
  const legs = mirror(payment.legs);
  if (place.dice.chance(50))
    await place.send('postTransaction', [posting(place, sweepEscrow(place, legs[0]!.currency))]);
  const request: Request = {
    input: { paymentId: payment.id, reason: 'Bounced' },
    objections: () => [...book.objectionsTo(legs)],
    onAccepted() {
      payments.pop();
      book.postings.push({ day: place.today, legs });
    },
  };
  await place.send('reversePayment', [request]);
};

/** A user leaves, usually with their money, and another signs up. */
const leave: Act = async (place) => {
  const { book, dice } = place;
  const code = dice.pick(book.codesUnder('wallets').filter((each) => !book.accounts.get(each)!.isArchived));
  const legs = place.currencies.flatMap((currency) => move(code, 'bank:main', currency, book.balance(code, currency)));
  if (legs.length > 0 && dice.chance(80)) await place.send('postTransaction', [posting(place, legs)]);
  const account = book.accounts.get(code)!;
  const objections = () => [...book.objectionsToArchiving(code)];
  await place.send('archiveAccount', [{ input: { code }, objections, onAccepted: () => (account.isArchived = true) }]);
  if (account.isArchived) await signUp(place);
};

const comeBack: Act = async ({ book, clerk, dice }) => {
  const [code, account] = dice.pick([...book.accounts].filter(([, { isArchived }]) => isArchived)) ?? [];
  if (!account) return;
  await clerk.enter('restoreAccount', { code });
  account.isArchived = false;
};

/** Often to the very moment at which a hold lapses, or to the last before it. */
const passTime: Act = (place) => {
  const { book, clerk, dice } = place;
  const expiresAt = dice.chance(50) && dice.pick(book.openHolds)?.expiresAt;
  const isEarly = dice.chance(30);
  place.now = new Date(
    expiresAt ? expiresAt.getTime() - Number(isEarly) : place.now.getTime() + dice.below(24 * HOUR_MS),
  );
  clerk.note(isEarly ? 'the last moment of a hold' : 'the moment at which a hold lapses', expiresAt);
  return undefined;
};

const WEIGHTS: [Act, number][] = [
  [post(topUp), 5],
  [post(topUp, transfer, manyTransfers, payout, sweepEscrow), 8],
  [placeHolds, 7],
  [captureHolds, 4],
  [releaseHolds, 1],
  [reverse, 3],
  [takePayment, 1],
  [bouncePayment, 1],
  [leave, 2],
  [comeBack, 1],
  [passTime, 4],
  [({ clerk }) => clerk.repeat(), 1],
  [({ clerk }) => clerk.repeatRefused(), 2],
];

export const ACTS = WEIGHTS.flatMap(([act, weight]) => Array<Act>(weight).fill(act));
