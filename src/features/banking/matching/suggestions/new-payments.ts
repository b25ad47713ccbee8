// Money in, as a payment that is not in the books yet.
import { groupBy, pluck, present } from '../../../../platform/values/collections';
import { type Decimal, sum } from '../../../../platform/values/decimal';
import { describeMoney, toMoneyInput } from '../../../../platform/values/money';
import type { Evidence } from './evidence';
import type { Candidate } from './look-ups';
import { smallestGroup } from './smallest-group';
import { isWithinPercent, LIKELY_FEE_PERCENT, MAX_FEE_PERCENT, type Proposal, type Reason } from './suggestion';

const MAX_LISTED = 3;

export function proposePayments(evidence: Evidence): Proposal[] {
  const { clues, account, payerIds } = evidence;
  const payable = evidence.invoices.filter(({ payable }) => payable > 0n);
  const forInvoices = [...groupBy(payable, ({ customerId, currency }) => `${customerId} ${currency}`).values()].flatMap(
    (invoices) =>
      invoices[0]?.currency === account.currency
        ? inSameCurrency(evidence, invoices)
        : inOtherCurrency(evidence, invoices),
  );
  // An invoice that is paid already still tells whose money this is.
  const settled = evidence.invoices.filter((invoice) => invoice.payable === 0n && clues.about(invoice));
  const asCredit = [...new Set([...payerIds, ...pluck(settled, 'customerId')])].map((customerId) => {
    const named = settled.filter((invoice) => invoice.customerId === customerId);
    return proposal(evidence, customerId, [], {
      reasons: named.map((invoice) => clues.about(invoice)),
      doubt: named.length > 0 ? 30 : 2,
    });
  });
  return [...forInvoices, ...asCredit];
}

function inSameCurrency(evidence: Evidence, invoices: Candidate[]): Proposal[] {
  const { clues, account, payerIds } = evidence;
  const { amount, charges } = clues.part;
  const { customerId } = present(invoices[0]);
  const named = invoices.filter((invoice) => clues.about(invoice));
  const isKnown = named.length > 0 || payerIds.includes(customerId);
  const proposals: Proposal[] = [];

  for (const fee of charges ? [0n, charges] : [0n]) {
    const group = exactGroup(
      isKnown ? invoices : invoices.filter(({ payable }) => payable === amount + fee),
      named,
      amount + fee,
    );
    if (!group) continue;
    const exact: Reason =
      group.length === 1
        ? { code: 'AMOUNT', text: `${describeMoney(amount + fee, account.currency)} is left to pay on it.` }
        : { code: 'SUM', text: `These ${group.length} invoices add up to exactly the amount.` };
    proposals.push(
      proposal(evidence, customerId, group, { fee, reasons: [exact, fee > 0n && feeReason(evidence, fee)] }),
    );
  }
  if (!isKnown) return proposals;

  for (const chosen of named.length > 0 ? [named] : invoices.map((invoice) => [invoice])) {
    const due = sum(chosen, ({ payable }) => payable);
    const fee = due - amount;
    const isLikely = isWithinPercent(amount, due, LIKELY_FEE_PERCENT);
    if (fee <= 0n || !(isLikely || (named.length > 0 && isWithinPercent(amount, due, MAX_FEE_PERCENT)))) continue;
    proposals.push(
      proposal(evidence, customerId, chosen, { fee, reasons: [feeReason(evidence, fee)], doubt: isLikely ? 0 : 11 }),
    );
  }
  let left = amount;
  const inOrder = (named.length > 0 ? named : invoices).filter(({ payable }) => (left -= payable) + payable > 0n);
  return [...proposals, proposal(evidence, customerId, inOrder, { reasons: [] })];
}

/** All that are named, some of them, all of them and some others, or else any. */
function exactGroup(invoices: Candidate[], named: Candidate[], total: bigint): Candidate[] | undefined {
  const groupOf = (from: Candidate[], wanted: bigint): Candidate[] | undefined => {
    const single = from.find(({ payable }) => payable === wanted);
    return single
      ? [single]
      : smallestGroup(
          from.filter(({ payable }) => payable < wanted),
          ({ payable }) => payable,
          wanted,
        );
  };
  const rest = total - sum(named, ({ payable }) => payable);
  if (rest === 0n) return named;
  if (rest < 0n) return groupOf(named, total) ?? groupOf(invoices, total);
  const others = groupOf(
    invoices.filter((invoice) => !named.includes(invoice)),
    rest,
  );
  return others ? [...named, ...others] : named.length > 0 ? groupOf(invoices, total) : undefined;
}

/** Unless the bank says what was sent, only a named invoice is suggested: as paid in full, or by what the line is worth. */
function inOtherCurrency(evidence: Evidence, invoices: Candidate[]): Proposal[] {
  const { clues } = evidence;
  const { amount, instructed, charges } = clues.part;
  const { customerId, currency } = present(invoices[0]);
  const named = invoices.filter((invoice) => clues.about(invoice));
  const sent = instructed?.currency === currency ? instructed.amount : undefined;
  const group = sent === undefined ? undefined : exactGroup(invoices, named, sent);
  const chosen = group ?? named;
  if (chosen.length === 0) return [];
  const paid = { amount: sent ?? sum(chosen, ({ payable }) => payable), currency };
  const exact =
    group &&
    ({
      code: 'AMOUNT',
      text: `The bank says that ${describeMoney(paid.amount, currency)} was sent, which is what is left to pay.`,
    } as const);
  const paying = (terms: Partial<Terms>): Proposal =>
    proposal(evidence, customerId, chosen, {
      paid,
      fee: charges ?? 0n,
      reasons: [exact],
      doubt: group ? 0 : 5,
      ...terms,
    });

  const worth = sent ?? evidence.atDaysRate(amount + (charges ?? 0n), currency, clues.day);
  if (!worth || isWithinPercent(worth, paid.amount, LIKELY_FEE_PERCENT)) return [paying({})];
  const estimated = paying({ paid: { amount: worth, currency }, isEstimate: true });
  return isWithinPercent(worth, paid.amount, MAX_FEE_PERCENT) ? [estimated, paying({ doubt: 11 })] : [estimated];
}

function feeReason({ clues, account }: Evidence, fee: bigint): Reason {
  const amount = describeMoney(fee, account.currency);
  return {
    code: 'FEE',
    text:
      fee === clues.part.charges
        ? `The bank says that it kept ${amount}.`
        : `It is short by ${amount}, which may be a fee.`,
  };
}

interface Terms extends Pick<Proposal, 'reasons' | 'doubt'> {
  fee?: bigint;
  /** In the invoices' currency, if that is not the line's. */
  paid?: Parameters<typeof toMoneyInput>[0];
  /** `paid` comes from the day's rate. */
  isEstimate?: boolean;
}

function proposal(
  evidence: Evidence,
  customerId: string,
  invoices: Candidate[],
  { fee = 0n, paid, isEstimate, reasons, doubt }: Terms,
): Proposal {
  const { clues, account } = evidence;
  const { amount, currency } = paid ?? { amount: clues.part.amount + fee, currency: account.currency };
  const over = amount - sum(invoices, ({ payable }) => payable);
  const what = invoices.length > MAX_LISTED ? `${invoices.length} invoices` : pluck(invoices, 'number').join(', ');
  const sent = paid ? `${describeMoney(amount, currency)} ${isEstimate ? "at the day's rate " : ''}for ` : '';
  const clauses = [
    `${evidence.nameOf(customerId)} pays ${sent}${what || 'on account'}`,
    fee > 0n && `the bank keeps ${describeMoney(fee, account.currency)}`,
    over < 0n && `${describeMoney(-over, currency)} stays due`,
    over > 0n && `${describeMoney(over, currency)} becomes credit`,
  ];
  const invoiceIds = pluck(invoices, 'id');
  const inLineCurrency = (minorUnits: bigint): Decimal =>
    toMoneyInput({ amount: minorUnits, currency: account.currency }).amount;
  const payment = {
    customerId,
    invoiceIds,
    share: inLineCurrency(clues.part.amount),
    fee: fee > 0n ? inLineCurrency(fee) : undefined,
    amount: paid && toMoneyInput(paid),
  };
  return {
    kind: 'PAYMENT',
    summary: `${clauses.filter(Boolean).join(', and ')}.`,
    reasons: [...invoices.map((invoice) => clues.about(invoice)), ...reasons, ...evidence.aboutPayer(customerId)],
    doubt,
    parts: { payments: [payment] },
    customerId,
    invoiceIds,
  };
}
