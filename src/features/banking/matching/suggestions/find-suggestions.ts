import type { Transaction } from '../../../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../../../platform/values/collections';
import { sum } from '../../../../platform/values/decimal';
import { Tenant } from '../../../../platform/writer/tenant.entity';
import { entryId } from '../../../ledger/ledger-entry.entity';
import { firstOpenDay } from '../../../ledger/posting-date';
import { STRIPE_CLEARING } from '../../../stripe/accounts';
import { BankAccount } from '../../bank-account.entity';
import { BankLine, itemsOf } from '../../bank-line.entity';
import type { BatchItem } from '../../statements/statement';
import type { BankRule } from '../bank-rule.entity';
import { findRules, rulesFor } from '../fitting-rules';
import { FEW_DAYS, MAX_DAYS_APART, payerKey } from '../matches';
import { findOpenPostings } from '../open-postings';
import type { Posting } from '../postings';
import { Clues } from './clues';
import { proposeConverted } from './converted';
import { type Evidence, gatherEvidence } from './evidence';
import { proposeInBooks } from './in-books';
import { proposeMoneyBack } from './money-back';
import { proposePayments } from './new-payments';
import { type Proposal, ranked, type Reason, type Suggestion } from './suggestion';

export const MAX_SUGGESTIONS = 5;
/** Of all batches on a page. Those beyond it are looked at only as whole lines, and by their items when asked for alone. */
const MAX_ITEMS = 1_000;
/** A new entry ranks below a posting of its amount, even one that is two weeks away. */
const DOUBT_BESIDE_POSTING = 20;

export async function findSuggestions(transaction: Transaction, lineIds: readonly string[]): Promise<Suggestion[][]> {
  const [lines, accounts, rules, tenant] = await Promise.all([
    transaction.findAll(BankLine, 'id', lineIds),
    transaction.select(BankAccount).getMany(),
    findRules(transaction),
    transaction.find(Tenant, transaction.tenantId),
  ]);
  const byLine = new Map<string, Suggestion[]>();
  for (const [accountId, ofAccount] of groupBy(lines, ({ bankAccountId }) => bankAccountId)) {
    const account = present(accounts.find(({ id }) => id === accountId));
    const clues = cluesOf(ofAccount, present(tenant));
    const all = [...clues.values()].flat();
    const [gathered, open] = await Promise.all([
      gatherEvidence(transaction, account, all),
      findNearPostings(transaction, account, all),
    ]);
    const evidenceOf = indexBy(gathered, (evidence) => evidence.clues);
    const fitting = rulesFor(account, rules);

    for (const [line, parts] of clues) {
      const [whole, ...items] = parts.map((each) => present(evidenceOf.get(each)));
      const asWhole = propose(present(whole), open);
      const doubt = asWhole.some(({ parts }) => parts.postingIds?.length === 1) ? DOUBT_BESIDE_POSTING : 0;
      const proposals = [
        ...asWhole,
        ...proposeConverted(present(whole)),
        ...byItems(items, open),
        ...toAccounts(line, account, accounts, fitting(line)).map((proposal) => ({ ...proposal, doubt })),
      ];
      const best = ranked(proposals).slice(0, MAX_SUGGESTIONS);
      byLine.set(
        line.id,
        best.map((each) => ({ ...each, input: { lineId: line.id, ...each.parts }, currency: line.currency })),
      );
    }
  }
  return lineIds.map((id) => present(byLine.get(id)));
}

/** For each line its own, and then its items'. */
function cluesOf(lines: BankLine[], tenant: Tenant): Map<BankLine, Clues[]> {
  let room = MAX_ITEMS;
  return new Map(
    lines.map((line) => {
      const { instructedAmount: amount, instructedCurrency: currency } = line;
      const whole: BatchItem = Object.assign({ instructed: amount && currency ? { amount, currency } : null }, line);
      const items = (line.items?.length ?? 0) <= room ? itemsOf(line) : [];
      room -= items.length;
      const openDay = firstOpenDay({ tenant }, line.bookedOn);
      return [line, [whole, ...items].map((part) => new Clues(part, line.bookedOn, openDay))];
    }),
  );
}

async function findNearPostings(transaction: Transaction, account: BankAccount, all: Clues[]): Promise<Posting[]> {
  const around = all.flatMap(({ day, openDay }) => [day, openDay]);
  const amounts = all.map(({ part }) => part.amount);
  const found = await Promise.all([
    findOpenPostings(transaction, account, {
      around,
      days: MAX_DAYS_APART,
      amounts,
      limits: { read: 1_000, found: 50 },
    }),
    findOpenPostings(transaction, account, { around, days: FEW_DAYS, limits: { read: 300, found: 25 } }),
  ]);
  return [...indexBy(found.flat(), entryId).values()];
}

function propose(evidence: Evidence, open: Posting[]): Proposal[] {
  const toBook = evidence.clues.part.amount > 0n ? proposePayments(evidence) : proposeMoneyBack(evidence);
  return [...proposeInBooks(evidence, open), ...toBook];
}

/** Each item's likeliest match, unless an earlier item has taken that. */
function byItems(items: Evidence[], open: Posting[]): Proposal[] {
  const taken = new Set<string>();
  const chosen = items.flatMap((evidence) => {
    const best = ranked(propose(evidence, open)).find((proposal) => recordsOf(proposal).every((id) => !taken.has(id)));
    for (const id of best ? recordsOf(best) : []) taken.add(id);
    return best ? [{ ...best, amount: evidence.clues.part.amount }] : [];
  });
  if (chosen.length === 0) return [];

  const unknown = items.length - chosen.length;
  const listed = <Item>(of: (parts: Proposal['parts']) => Item[] | undefined): Item[] =>
    chosen.flatMap(({ parts }) => of(parts) ?? []);
  return [
    {
      kind: 'BATCH',
      summary: `Each of its ${items.length} items is matched by itself${unknown > 0 ? `, but nothing was found for ${unknown}` : ''}.`,
      reasons: chosen.flatMap(({ reasons }) => reasons),
      // The items say more than the line as a whole.
      doubt: unknown > 0 ? 0 : -50,
      parts: {
        postingIds: listed(({ postingIds }) => postingIds),
        movedPaymentIds: listed(({ movedPaymentIds }) => movedPaymentIds),
        payments: listed(({ payments }) => payments),
        refunds: listed(({ refunds }) => refunds),
        returns: listed(({ returns }) => returns),
      },
      invoiceIds: chosen.flatMap(({ invoiceIds = [] }) => invoiceIds),
      remainder:
        unknown > 0 ? sum(items, ({ clues }) => clues.part.amount) - sum(chosen, ({ amount }) => amount) : undefined,
    },
  ];
}

function recordsOf({
  parts: { postingIds = [], movedPaymentIds = [], refunds = [], returns = [] },
  invoiceIds = [],
}: Proposal): string[] {
  return [...postingIds, ...movedPaymentIds, ...pluck([...refunds, ...returns], 'paymentId'), ...invoiceIds];
}

function toAccounts(line: BankLine, account: BankAccount, accounts: BankAccount[], rules: BankRule[]): Proposal[] {
  const to = (accountCode: string, reason: Reason): Proposal => ({
    kind: 'ACCOUNT',
    summary: `It is posted to the account ${accountCode}.`,
    reasons: [reason],
    parts: { splits: [{ accountCode }] },
  });
  const number = payerKey(line.counterpartyAccount);
  const own = accounts.filter(
    (other) => number && payerKey(other.number) === number && other.currency === line.currency,
  );
  const isPayout = /\bstripe\b/i.test(`${line.counterparty ?? ''} ${line.text}`);
  return [
    ...rules.map(({ accountCode, name }) => to(accountCode, { code: 'RULE', text: `The rule "${name}" fits.` })),
    ...own.map(({ accountCode, name }) =>
      to(accountCode, { code: 'TRANSFER', text: `The counterparty is your account "${name}".` }),
    ),
    ...(isPayout ? [to(STRIPE_CLEARING, { code: 'TRANSFER', text: 'The line names Stripe.' })] : []),
  ].filter(({ parts }) => parts.splits?.[0]?.accountCode !== account.accountCode);
}
