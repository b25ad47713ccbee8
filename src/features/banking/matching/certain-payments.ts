// Decides whether a line is certainly a customer's payment. It reads once for a whole batch of lines.
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../../platform/values/collections';
import { type Day, daysApart } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import type { Invoice } from '../../invoices/invoice.entity';
import { OPEN } from '../../invoices/status';
import { LoadedPayments } from '../../payments/loaded-payments';
import { type ForNewPayments, loadForNewPayments } from '../../payments/record-payment';
import type { BankAccount } from '../bank-account.entity';
import { type BankLine, itemsOf } from '../bank-line.entity';
import type { BatchItem } from '../statements/statement';
import { type Arrival, couldBeOn, findArrivals, findUnmatchedArrivals, MAX_UNMATCHED } from './arrivals';
import { FEW_DAYS } from './matches';
import { findInvoicesLike, isSpelledAs, type Numbered } from './named-invoices';
import { type IsPostedByHand, loadPostedByHand } from './posted-by-hand';
import { isDigitsAlone, wholeTokens, withoutInner } from './tokens';

const MAX_ITEMS = 5_000;
const MAX_ITEM_CHARACTERS = 700_000;

/** A line, or an item of a batch. */
type Part = Pick<BatchItem, 'amount' | 'text' | 'counterpartyAccount' | 'isReturn'>;

/** The part is a payment that is in the books, or else new money for these invoices. */
export interface Plan {
  part: Part;
  existing?: Arrival;
  invoices: Invoice[];
}

export interface Verdict {
  /** Missing unless all of the line is certain. */
  plans?: Plan[];
  /** The unmatched payment that alone keeps it from being certain. */
  waitsFor?: Arrival;
}

export class CertainPayments {
  private constructor(
    readonly account: BankAccount,
    readonly forNewPayments: ForNewPayments,
    /** By text. Null where a token fits two invoices. */
    private readonly named: Map<string, string[] | null>,
    private readonly items: Map<BankLine, Part[]>,
    private readonly arrivals: Map<string | null, Arrival>,
    /** By customer. */
    private readonly unmatched: Map<string, Arrival[]>,
    /** The customers with more unmatched payments than were read. Any line could be one of the rest. */
    private readonly partlyRead: Set<string>,
    private readonly isPostedByHand: IsPostedByHand,
  ) {}

  static async load(transaction: Transaction, account: BankAccount, lines: BankLine[]): Promise<CertainPayments> {
    const items = new Map(lines.map((line): [BankLine, Part[]] => [line, itemsToJudge(line)]));
    const parts = [...lines, ...[...items.values()].flat()];
    const named = await findNamed(transaction, pluck(parts, 'text'));
    const invoiceIds = [...named.values()].flatMap((ids) => ids ?? []);
    const loaded = new LoadedPayments(transaction);
    await Promise.all([loaded.loadInvoices(invoiceIds), loaded.invoiceHistories.load(invoiceIds)]);

    const invoices = [...loaded.invoices.values()];
    const paymentIds = invoices.flatMap(({ id }) =>
      loaded.invoiceHistories.of(id).flatMap((each) => each.paymentId ?? []),
    );
    const owing = [...new Set(pluck(invoices.filter(isOpen), 'customerId'))];
    const [forNewPayments, ofInvoices, ofCustomers, isPostedByHand] = await Promise.all([
      loadForNewPayments(
        loaded,
        owing.map((customerId) => ({ customerId, accountCode: account.accountCode })),
      ),
      findArrivals(transaction, paymentIds),
      findUnmatchedArrivals(transaction, owing, pluck(parts, 'amount')),
      loadPostedByHand(transaction, account, pluck(lines, 'bookedOn'), pluck(parts, 'amount')),
    ]);
    const arrivals = indexBy<Arrival, string | null>([...ofCustomers, ...ofInvoices], ({ id }) => id);
    const unmatched = groupBy([...arrivals.values()], ({ customerId }) => customerId);
    const read = groupBy(ofCustomers, ({ customerId }) => customerId);
    const partlyRead = new Set(owing.filter((id) => read.get(id)?.length === MAX_UNMATCHED));
    return new CertainPayments(account, forNewPayments, named, items, arrivals, unmatched, partlyRead, isPostedByHand);
  }

  namesAnInvoice({ text }: BankLine): boolean {
    return this.named.get(text)?.length !== 0;
  }

  /** It goes by the invoices as they now are, so book one line before asking about the next. */
  judge(line: BankLine): Verdict {
    const items = present(this.items.get(line));
    const byItems = items.length > 0 ? this.judgeParts(items, line.bookedOn) : {};
    const { plans, waitsFor } = byItems.plans ? byItems : this.judgeParts([line], line.bookedOn);
    const booked = (plans ?? []).flatMap(({ existing, part }) => (existing ? [] : [part, line]));
    if (booked.some(({ amount }) => this.isPostedByHand(amount, line.bookedOn))) return {};
    for (const { existing } of plans ?? []) if (existing) existing.isMatched = true;
    return plans ? { plans } : { waitsFor: byItems.waitsFor ?? waitsFor };
  }

  private judgeParts(parts: Part[], day: Day): Verdict {
    const plans: Plan[] = [];
    const taken = new Set<Invoice | Arrival>();
    const isFree = (each: Invoice | Arrival): boolean => !taken.has(each);

    for (const part of parts) {
      const invoices = this.named.get(part.text)?.map((id) => this.forNewPayments.loaded.invoice(id));
      if (!invoices || part.amount <= 0n || part.isReturn) return {};
      const [existing, another] = this.paymentsOf(invoices, part, day).filter(isFree);
      if (another) return {};
      if (existing) {
        taken.add(existing);
        plans.push({ part, existing, invoices: [] });
        continue;
      }
      const open = invoices.filter(isOpen);
      if (!open.every(isFree) || !this.arePaidBy(open, part, day)) return {};
      for (const invoice of open) taken.add(invoice);
      plans.push({ part, invoices: open });
    }

    const waitsFor = plans.flatMap((plan) => (plan.existing ? [] : this.lookAlikes(plan.invoices, plan.part, day)));
    const last = waitsFor.filter(isFree).at(-1);
    return last ? { waitsFor: last } : { plans };
  }

  /** The unmatched payments of these invoices that brought this amount to this account, a few days apart. */
  private paymentsOf(invoices: Invoice[], { amount }: Part, day: Day): Arrival[] {
    const { accountCode, currency } = this.account;
    const movements = invoices.flatMap(({ id }) => this.forNewPayments.loaded.invoiceHistories.of(id));
    return [...new Set(pluck(movements, 'paymentId'))]
      .flatMap((id) => this.arrivals.get(id) ?? [])
      .filter((arrival) => !arrival.isMatched && !arrival.reversedOn && daysApart(arrival.receivedOn, day) <= FEW_DAYS)
      .filter(
        (each) => each.accountCode === accountCode && each.postedCurrency === currency && each.postedAmount === amount,
      );
  }

  private arePaidBy(open: Invoice[], { amount }: Part, day: Day): boolean {
    const { invoiceHistories } = this.forNewPayments.loaded;
    const fits = ({ id, customerId, currency }: Invoice): boolean =>
      customerId === open[0]?.customerId &&
      !this.partlyRead.has(customerId) &&
      currency === this.account.currency &&
      invoiceHistories.of(id).some(({ kind, effectiveOn }) => kind === 'INVOICE' && effectiveOn <= day);
    return sum(open, ({ amountDue }) => amountDue) === amount && open.every(fits);
  }

  /** In any account: whoever types a payment in may well leave it in `cash`. */
  private lookAlikes([invoice]: Invoice[], { amount }: Part, day: Day): Arrival[] {
    const { customerId, currency } = present(invoice);
    const ofCustomer = this.unmatched.get(customerId) ?? [];
    const hasAmount = (each: Arrival): boolean =>
      (each.amount === amount && each.currency === currency) ||
      (each.postedAmount === amount && each.postedCurrency === currency);
    return ofCustomer.filter((each) => hasAmount(each) && couldBeOn(day, each));
  }
}

/** A batch is booked in one commit, so one that would hold the tenant's lock for too long is left to a person. */
function itemsToJudge(line: BankLine): Part[] {
  const items = line.items ?? [];
  const characters = items.reduce((count, { text }) => count + text.length, 0);
  return items.length <= MAX_ITEMS && characters <= MAX_ITEM_CHARACTERS ? itemsOf(line) : [];
}

function isOpen({ status }: Invoice): boolean {
  return OPEN.includes(status);
}

async function findNamed(transaction: Transaction, texts: string[]): Promise<Map<string, string[] | null>> {
  const tokensIn = new Map(texts.map((text) => [text, wholeTokens(text).filter((token) => !isDigitsAlone(token))]));
  const invoicesLike = await findInvoicesLike(transaction, [...tokensIn.values()].flat());
  const invoicesNamed = (token: string): Numbered[] =>
    invoicesLike(token).filter(({ number }) => isSpelledAs(token, number));
  return new Map(
    [...tokensIn].map(([text, tokens]) => {
      const numbers = tokens.filter((token) => invoicesNamed(token).length > 0);
      const named = withoutInner(text, numbers).map(invoicesNamed);
      return [text, named.some(({ length }) => length > 1) ? null : [...new Set(pluck(named.flat(), 'id'))]];
    }),
  );
}
