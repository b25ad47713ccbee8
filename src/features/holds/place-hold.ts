import type { RowsBy } from '../../platform/database/transaction';
import { getOrCreate, pluck, present } from '../../platform/values/collections';
import { Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { storeMetadata } from '../../platform/writer/metadata';
import type { Operation } from '../../platform/writer/operation';
import { Funds } from '../ledger/funds';
import {
  accountPath,
  linesOf,
  refuseControlAccounts,
  refuseImbalance,
  refuseUnpostableLines,
} from '../ledger/given-entries';
import { pairKey } from '../ledger/held';
import type { PostingLine } from '../ledger/post';
import { PlaceHoldInput } from './api/hold.inputs';
import { HoldShare } from './hold-share.entity';
import { holdSnapshot } from './hold-snapshot';
import { Hold } from './hold.entity';

interface Loaded {
  funds: Funds;
  byExternalId: RowsBy<Hold>;
}

export const placeHold: Operation<PlaceHoldInput, { hold: Hold }, Loaded> = {
  name: 'placeHold',
  input: PlaceHoldInput,
  returns: { hold: Hold },
  // Each entry may have a share for its account, and one for the parent.
  size: ({ entries }) => 2 * entries.length,

  check(input) {
    const lines = linesOf(input);
    refuseControlAccounts(lines);
    refuseImbalance(lines);
  },

  async load(transaction, inputs, opening) {
    const [funds, byExternalId] = await Promise.all([
      Funds.load(transaction, inputs.flatMap(linesOf), opening),
      transaction.findEach(Hold, 'externalId', pluck(inputs, 'externalId')),
    ]);
    return { funds, byExternalId };
  },

  decide(books, input, { funds, byExternalId }) {
    const { description, externalId = null, expiresAt = null } = input;
    refuseTakenExternalId(byExternalId.get(externalId), 'hold');
    const lines = linesOf(input);
    refuseUnpostableLines(lines, funds);
    if (expiresAt && expiresAt <= books.now) {
      const message = `expiresAt must be in the future, and it is now ${books.now.toISOString()}.`;
      throw new Refusal('INVALID_INPUT', ['expiresAt'], message);
    }
    funds.reserve(lines, accountPath);

    const hold = books.insert(Hold, {
      id: books.newId(Hold),
      status: 'OPEN',
      description,
      entries: lines.map((line) => ({ ...line, amount: String(line.amount) })),
      placedAt: books.now,
      expiresAt,
      closedAt: null,
      transactionId: null,
      externalId,
      ...storeMetadata(books, input.metadata),
    });
    stageShares(books, hold, sharesOf(lines, funds));
    if (externalId !== null) byExternalId.set(externalId, hold);
    books.emit('hold.placed', holdSnapshot(hold));
    return { hold };
  },
};

/** A parent's share is the total of its sub-accounts', so what it has available is too. */
function sharesOf(lines: PostingLine[], funds: Funds): PostingLine[] {
  const shares = new Map<string, PostingLine>();
  for (const { accountCode, currency, amount } of funds.changesBy(lines)) {
    const { parentCode } = present(funds.accounts.get(accountCode));
    for (const code of parentCode === null ? [accountCode] : [accountCode, parentCode]) {
      const pair = { accountCode: code, currency };
      const share = getOrCreate(shares, pairKey(pair), () => ({ ...pair, amount: 0n }));
      if (amount < 0n) share.amount -= amount;
    }
  }
  return [...shares.values()];
}

function stageShares(books: Books, { id: holdId, status, expiresAt }: Hold, shares: PostingLine[]): void {
  const seen = new Set<string>();
  for (const { accountCode, currency, amount } of shares) {
    const isFirstOfAccount = !seen.has(accountCode);
    seen.add(accountCode);
    books.insert(HoldShare, {
      holdId,
      accountCode,
      currency,
      amount: String(amount),
      status,
      expiresAt,
      isFirstOfAccount,
    });
  }
}
