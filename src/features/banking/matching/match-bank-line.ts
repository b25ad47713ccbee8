import { pluck, present } from '../../../platform/values/collections';
import { abs, type Decimal, sum } from '../../../platform/values/decimal';
import { describeMoney, toMinorUnits } from '../../../platform/values/money';
import { found, type InputPath, Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { entryId, LedgerEntry, sequenceIn } from '../../ledger/ledger-entry.entity';
import { firstOpenDay, postingDate } from '../../ledger/posting-date';
import { Payment } from '../../payments/payment.entity';
import { BankAccount } from '../bank-account.entity';
import { BankLine } from '../bank-line.entity';
import { MatchBankLineInput } from './api/match.inputs';
import { findArrivals } from './arrivals';
import { bookEntry, bookPayments, bookRefund, bookReturn, type Context, movePayment, type Shared } from './book-parts';
import { describeLine } from './bookings';
import { conversionsOf } from './converted-payments';
import { MatchedPosting } from './matched-posting.entity';
import { FEW_DAYS, isOn, type Link, loadLine, reexamineLinesWaitingFor, stageMatch } from './matches';
import { findOpenPostings } from './open-postings';
import { withSources } from './postings';

const LISTS = ['postingIds', 'movedPaymentIds', 'payments', 'refunds', 'returns', 'splits'] as const;

export const matchBankLine: Operation<MatchBankLineInput, { bankLine: BankLine }> = {
  name: 'matchBankLine',
  input: MatchBankLineInput,
  returns: { bankLine: BankLine },

  check(input) {
    if (LISTS.every((name) => !input[name]?.length)) {
      throw new Refusal('INVALID_INPUT', [], `Say what the line is, with any of ${LISTS.join(', ')}.`);
    }
  },

  async decide(books, input) {
    const line = await loadLine(books, input.lineId, 'UNMATCHED', 'matched');
    const account = present(await books.transaction.find(BankAccount, line.bankAccountId));
    const links = await linkPostings(books, account, input.postingIds ?? []);
    const moved = input.movedPaymentIds ?? [];
    const isAllMoved = LISTS.every((name) => name === 'movedPaymentIds' || !input[name]?.length);
    const conversions = conversionsOf(line, await findArrivals(books.transaction, isAllMoved ? moved : []));
    for (const [index, id] of moved.entries()) {
      const path = ['movedPaymentIds', index];
      if (links.some(({ payment }) => payment?.id === id)) {
        throw new Refusal('INVALID_INPUT', path, 'postingIds has this payment already. Name it once.');
      }
      links.push(await movePayment({ books, account, line }, id, path, conversions.get(id)));
    }

    const parts = shareOutLine(line, line.amount - sum(links, ({ entry }) => entry.amount), input);
    const { payments, refunds, returns, splits } = parts;
    if (Object.values(parts).some(({ length }) => length > 0)) {
      const day = input.effectiveOn
        ? postingDate(books, input.effectiveOn, 'effectiveOn')
        : postingDate(books, firstOpenDay(books, line.bookedOn), 'lineId');
      const context: Context = { books, account, line, day, description: input.description ?? describeLine(line) };
      if (!input.separate) await refuseLookAlike(context, parts, links);
      links.push(...(await bookPayments(context, payments)));
      for (const refund of refunds) links.push(await bookRefund(context, refund));
      for (const returned of returns) links.push(await bookReturn(context, returned));
      if (splits.length > 0) links.push(await bookEntry(context, splits));
    }

    // A batch's own account is none of its payers'.
    const payers = new Set(links.flatMap(({ payment }) => payment?.customerId ?? []));
    if (payers.size === 1 && !line.items) for (const link of links) link.payerAccount = line.counterpartyAccount;
    stageMatch(books, line, links, 'MANUAL');
    await reexamineLinesWaitingFor(books, links);
    return { bankLine: line };
  },
};

async function linkPostings({ transaction }: Books, account: BankAccount, ids: string[]): Promise<Link[]> {
  const sequences = ids.map(sequenceIn);
  const [stored, matched] = await Promise.all([
    transaction.findAll(LedgerEntry, 'transactionSequence', sequences),
    transaction.findAll(MatchedPosting, 'transactionSequence', sequences),
  ]);
  const [entries, holders] = [
    new Map(stored.map((each) => [entryId(each), each])),
    new Map(matched.map((each) => [entryId(each), each])),
  ];
  const chosen = ids.map((id, index) => {
    const path = ['postingIds', index];
    const entry = found(entries.get(id), 'posting', path);
    if (!isOn(account, entry)) {
      const message = `This posting is on ${entry.accountCode} in ${entry.currency}, and the line's are on ${account.accountCode} in ${account.currency}.`;
      throw new Refusal('INVALID_INPUT', path, message);
    }
    const holder = holders.get(id)?.bankLineId;
    if (holder) throw new Refusal('DUPLICATE', path, `Line ${holder} is matched to this posting already.`, holder);
    return entry;
  });

  const postings = await withSources(transaction, chosen);
  const payments = await transaction.findEach(Payment, 'id', pluck(postings, 'paymentId') as string[]);
  return postings.map((entry) => ({
    entry,
    payment: entry.kind === 'PAYMENT' ? payments.get(present(entry.paymentId)) : undefined,
  }));
}

type Parts = {
  [Name in 'payments' | 'refunds' | 'returns' | 'splits']: Shared<NonNullable<MatchBankLineInput[Name]>[number]>[];
};

/** Gives each part its change of the account, so that together they make `rest`. */
function shareOutLine({ amount, currency }: BankLine, rest: bigint, input: MatchBankLineInput): Parts {
  const unstated: (Shared<unknown> & { sign: bigint })[] = [];
  let left = rest;
  function share<Part extends { share?: Decimal }>(name: string, sign: bigint, parts: Part[] = []): Shared<Part>[] {
    return parts.map((part, index) => {
      const path: InputPath = [name, index];
      const size = part.share === undefined ? 0n : toMinorUnits({ amount: part.share, currency }, [...path, 'share']);
      const shared = { part, path, sign, change: sign * size };
      if (part.share === undefined) unstated.push(shared);
      left -= shared.change;
      return shared;
    });
  }
  const parts = {
    payments: share('payments', 1n, input.payments),
    refunds: share('refunds', -1n, input.refunds),
    returns: share('returns', -1n, input.returns),
    splits: share('splits', amount < 0n ? -1n : 1n, input.splits),
  };

  const [taker, another] = unstated;
  if (another) throw new Refusal('INVALID_INPUT', [...another.path, 'share'], 'Only one part may leave its share out.');
  if (!taker && left === 0n) return parts;
  if (taker && left !== 0n && (taker.path[0] === 'splits' || left * taker.sign > 0n)) {
    taker.change = left;
    return parts;
  }
  const message = taker
    ? `This part is money ${taker.sign > 0n ? 'in' : 'out'}, but what is left of the line is ${describeMoney(left, currency)}.`
    : `The parts come to ${describeMoney(amount - left, currency)}, but the line is ${describeMoney(amount, currency)}. Account for the other ${describeMoney(abs(left), currency)}, such as with a split.`;
  throw new Refusal('AMOUNT_MISMATCH', taker?.path ?? [], message);
}

/** A line is first matched to money that is in the books. Another customer's payment is not that money. */
async function refuseLookAlike(
  { books, account, line }: Context,
  { payments, refunds, returns, splits }: Parts,
  links: Link[],
): Promise<void> {
  const wanted = [
    ...payments.map(({ change, part }) => ({ amount: change, customerId: part.customerId })),
    ...[...refunds, ...returns, { change: sum(splits, ({ change }) => change) }].map(({ change }) => ({
      amount: change,
      customerId: null,
    })),
  ];
  const around = [line.bookedOn, firstOpenDay(books, line.bookedOn)];
  const search = { around, days: FEW_DAYS, amounts: pluck(wanted, 'amount') };
  const twin = (await findOpenPostings(books.transaction, account, search)).find(
    (posting) =>
      wanted.some(
        ({ amount, customerId }) =>
          posting.amount === amount && (!customerId || (posting.customerId ?? customerId) === customerId),
      ) &&
      !links.some(
        ({ entry }) => entry.transactionSequence === posting.transactionSequence && entry.line === posting.line,
      ),
  );
  if (!twin) return;
  throw new Refusal(
    'DUPLICATE',
    ['separate'],
    `The books have ${describeMoney(twin.amount, account.currency)} on ${twin.effectiveOn} that no line accounts for: "${twin.description}". Match the line to that posting, or mark it as separate.`,
    entryId(twin),
  );
}
