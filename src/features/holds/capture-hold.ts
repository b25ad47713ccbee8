import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { Funds } from '../ledger/funds';
import {
  accountPath,
  linesOf,
  refuseControlAccounts,
  refuseImbalance,
  refuseUnpostableLines,
} from '../ledger/given-entries';
import { postManualEntry } from '../ledger/post-transaction';
import { postingDate } from '../ledger/posting-date';
import { LoadedReferences, sizeOfReferences } from '../ledger/transaction-references';
import { CaptureHoldInput } from './api/hold.inputs';
import { closeHold, openHoldIn } from './close-hold';
import { holdSnapshot } from './hold-snapshot';
import { heldLines, Hold } from './hold.entity';

interface Loaded {
  holds: RowsBy<Hold>;
  funds: Funds;
  references: LoadedReferences;
}

export const captureHold: Operation<CaptureHoldInput, { hold: Hold }, Loaded> = {
  name: 'captureHold',
  input: CaptureHoldInput,
  returns: { hold: Hold },
  size: (input) => STORED_LIST_SIZE + (input.entries?.length ?? 0) + sizeOfReferences(input),

  check(input) {
    const lines = linesOf(input);
    refuseControlAccounts(lines);
    refuseImbalance(lines);
  },

  // A hold that is captured as held has its funds, and its accounts take entries. So only given entries need theirs.
  async load(transaction, inputs, opening) {
    const [holds, funds, references] = await Promise.all([
      transaction.findEach(Hold, 'id', pluck(inputs, 'holdId')),
      Funds.load(transaction, inputs.flatMap(linesOf), opening),
      LoadedReferences.load(transaction, inputs),
    ]);
    return { holds, funds, references };
  },

  decide(books, input, { holds, funds, references }) {
    references.refuseTaken(input);
    const hold = openHoldIn(holds, input.holdId, books);
    const given = linesOf(input);
    refuseUnpostableLines(given, funds);
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    const held = heldLines(hold);
    const lines = input.entries ? given : held;
    funds.spend(lines, accountPath, held);

    const { description = hold.description, metadata = hold.metadata ?? undefined, externalId } = input;
    const transaction = postManualEntry(
      books,
      { description, effectiveOn, lines, accounts: funds.accounts },
      (posted) => {
        references.attach(books, posted, { externalId, metadata });
      },
    );
    closeHold(books, hold, 'CAPTURED', transaction.id);
    books.emit('hold.captured', holdSnapshot(hold));
    return { hold };
  },
};
