import type { Transaction } from '../../../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../../../platform/values/collections';
import { abs } from '../../../../platform/values/decimal';
import { byId } from '../../../../platform/values/ids';
import type { BankAccount } from '../../bank-account.entity';
import { type Arrival, findArrivals, findRecentArrivals, findRecentArrivalsOf } from '../arrivals';
import { findInvoicesLike } from '../named-invoices';
import type { Clues } from './clues';
import { type AtDaysRate, loadDaysRates } from './days-rate';
import { type Candidate, LookUps } from './look-ups';
import { type Name, wordsOf } from './names';
import type { Reason } from './suggestion';

const MAX_PAYERS = 3;

/** What the books have that bears on one line, or one item of a batch. */
export interface Evidence {
  clues: Clues;
  account: BankAccount;
  /** The customers that the line's account or name points at. */
  payerIds: string[];
  /** There is such a customer, or the text points at an invoice. */
  pointsAtSomeone: boolean;
  /** Those that it points at, those of its amount, and the open ones of their customers and its payers. Oldest first. */
  invoices: Candidate[];
  /** The payments of the invoices that it points at, the latest of those customers and its payers, and any of a return's amount. */
  arrivals: Arrival[];
  atDaysRate: AtDaysRate;
  nameOf(customerId: string): string;
  aboutPayer(customerId: string): Reason[];
  /** With what points at the invoices that it paid. */
  aboutPayment(payment: { id: string; customerId: string }): Reason[];
}

/** A fixed number of statements, however many lines there are. */
export async function gatherEvidence(
  transaction: Transaction,
  account: BankAccount,
  all: Clues[],
): Promise<Evidence[]> {
  const lookUps = new LookUps(transaction);
  const amountsOf = ({ part: { amount, charges, instructed } }: Clues): Pick<Arrival, 'amount' | 'currency'>[] => [
    ...[amount, amount + (charges ?? 0n)].map((each) => ({ amount: abs(each), currency: account.currency })),
    ...(instructed ? [instructed] : []),
  ];
  const incoming = all.filter(({ part }) => part.amount > 0n);
  const returned = all.filter(({ part }) => part.amount < 0n && part.isReturn);

  const invoicesLike = await findInvoicesLike(
    transaction,
    all.flatMap((clues) => [...clues.wholeTokens, ...clues.looseTokens]),
  );
  const numbered = (clues: Clues): string[] =>
    pluck([...clues.wholeTokens, ...clues.looseTokens].flatMap(invoicesLike), 'id');
  const [byNumber, byReference, byAmount, payers, namesakes, ofAmount] = await Promise.all([
    lookUps.invoices(all.flatMap(numbered)),
    lookUps.invoicesByReference(all.flatMap(({ wholeTokens }) => wholeTokens.filter((token) => /\d/.test(token)))),
    lookUps.invoicesDue(incoming.flatMap(amountsOf)),
    lookUps.payers(all.flatMap(({ payerAccount }) => payerAccount ?? [])),
    lookUps.customersStartingWith(all.flatMap(({ namePrefixes }) => namePrefixes)),
    findRecentArrivalsOf(transaction, pluck(returned.flatMap(amountsOf), 'amount'), account.currency),
  ]);
  const known = await lookUps.names(
    pluck([...byNumber, ...byReference, ...byAmount, ...payers, ...ofAmount], 'customerId'),
  );
  const customers = indexBy([...known, ...namesakes], ({ id }) => id);
  const words = new Map([...customers].map(([id, { name }]): [string, Name] => [id, wordsOf(name)]));

  const invoices = indexBy(byNumber, ({ id }) => id);
  const references = groupBy(
    byReference.flatMap((invoice) =>
      [invoice.purchaseOrder, invoice.externalId].map((each) => ({ key: each?.toUpperCase(), invoice })),
    ),
    ({ key }) => key,
  );
  const amounts = groupBy(byAmount, ({ payable, currency }) => `${payable} ${currency}`);
  const [accounts, prefixes] = [groupBy(payers, (each) => each.account), groupBy(namesakes, ({ prefix }) => prefix)];

  const leads = all.map((clues) => {
    const learned = pluck(accounts.get(clues.payerAccount ?? '') ?? [], 'customerId');
    const hasName = (id: string): boolean => clues.names(words.get(id) ?? []);
    const named = [
      ...numbered(clues).flatMap((id) => invoices.get(id) ?? []),
      ...clues.wholeTokens.flatMap((token) => pluck(references.get(token.toUpperCase()) ?? [], 'invoice')),
    ].filter((invoice) => clues.about(invoice));
    const sameAmount =
      clues.part.amount < 0n
        ? []
        : amountsOf(clues).flatMap((each) => amounts.get(`${each.amount} ${each.currency}`) ?? []);
    const similar = [
      ...pluck(sameAmount, 'customerId'),
      ...clues.namePrefixes.flatMap((prefix) => pluck(prefixes.get(prefix) ?? [], 'id')),
    ];
    const payerIds = [...new Set([...learned, ...[...new Set(similar)].filter(hasName)])].slice(0, MAX_PAYERS);
    const customerIds = [...new Set([...payerIds, ...pluck(named, 'customerId').slice(0, MAX_PAYERS)])];
    return { clues, learned, hasName, named, sameAmount, payerIds, customerIds };
  });

  const paid = await lookUps.paymentsOf(leads.flatMap(({ named }) => pluck(named, 'id')));
  const [open, ofInvoices, recent] = await Promise.all([
    lookUps.openInvoicesOf(
      leads.flatMap(({ clues, customerIds }) => (clues.part.amount > 0n ? customerIds : [])),
      pluck(incoming.flatMap(amountsOf), 'amount'),
    ),
    findArrivals(transaction, pluck(paid, 'paymentId')),
    findRecentArrivals(
      transaction,
      leads.flatMap(({ customerIds }) => customerIds),
    ),
  ]);
  const currencies = pluck([...byNumber, ...byReference, ...ofInvoices, ...recent], 'currency');
  const atDaysRate = await loadDaysRates(transaction, account.currency, currencies, pluck(all, 'day'));
  const [openOf, recentOf] = [
    groupBy(open, ({ customerId }) => customerId),
    groupBy(recent, ({ customerId }) => customerId),
  ];
  const [paidOf, arrivals] = [groupBy(paid, ({ invoiceId }) => invoiceId), indexBy(ofInvoices, ({ id }) => id)];

  return leads.map(({ clues, learned, hasName, named, sameAmount, payerIds, customerIds }): Evidence => {
    const payments = named.flatMap((invoice) =>
      (paidOf.get(invoice.id) ?? []).map(({ paymentId }) => ({ paymentId, invoice })),
    );
    const nameOf = (id: string): string => present(customers.get(id)).name;
    const aboutPayer = (id: string): Reason[] => [
      ...(learned.includes(id)
        ? [{ code: 'PAYER_ACCOUNT', text: `${nameOf(id)} has paid from this account before.` } as const]
        : []),
      ...(hasName(id) ? [{ code: 'PAYER_NAME', text: `The line has the name of ${nameOf(id)}.` } as const] : []),
    ];
    return {
      clues,
      account,
      payerIds,
      pointsAtSomeone: customerIds.length > 0,
      invoices: distinct([...named, ...sameAmount, ...customerIds.flatMap((id) => openOf.get(id) ?? [])]),
      arrivals: distinct([
        ...payments.flatMap(({ paymentId }) => arrivals.get(paymentId) ?? []),
        ...customerIds.flatMap((id) => recentOf.get(id) ?? []),
        ...(clues.part.isReturn
          ? ofAmount.filter(({ amount }) => pluck(amountsOf(clues), 'amount').includes(amount))
          : []),
      ]),
      atDaysRate,
      nameOf,
      aboutPayer,
      aboutPayment: ({ id, customerId }) => [
        ...payments.flatMap(({ paymentId, invoice }) => (paymentId === id ? (clues.about(invoice) ?? []) : [])),
        ...aboutPayer(customerId),
      ],
    };
  });
}

function distinct<Row extends { id: string }>(rows: Row[]): Row[] {
  return [...indexBy(rows, ({ id }) => id).values()].sort(byId);
}
