import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { ReleaseHoldInput } from './api/hold.inputs';
import { closeHold, openHoldIn } from './close-hold';
import { holdSnapshot } from './hold-snapshot';
import { Hold } from './hold.entity';

export const releaseHold: Operation<ReleaseHoldInput, { hold: Hold }, RowsBy<Hold>> = {
  name: 'releaseHold',
  input: ReleaseHoldInput,
  returns: { hold: Hold },
  size: () => STORED_LIST_SIZE,

  load: (transaction, inputs) => transaction.findEach(Hold, 'id', pluck(inputs, 'holdId')),

  decide(books, { holdId }, holds) {
    const hold = openHoldIn(holds, holdId, books);
    closeHold(books, hold, 'RELEASED');
    books.emit('hold.released', holdSnapshot(hold));
    return { hold };
  },
};
