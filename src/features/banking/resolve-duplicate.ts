import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { ResolveBankLineDuplicateInput } from './api/bank-line.types';
import { BankLine } from './bank-line.entity';
import { lineSnapshot } from './line-snapshot';

export const resolveBankLineDuplicate: Operation<
  ResolveBankLineDuplicateInput,
  { bankLine: BankLine },
  RowsBy<BankLine>
> = {
  name: 'resolveBankLineDuplicate',
  input: ResolveBankLineDuplicateInput,
  returns: { bankLine: BankLine },

  load: (transaction, inputs) => transaction.findEach(BankLine, 'id', pluck(inputs, 'lineId')),

  decide(books, { lineId, isDuplicate }, lines) {
    const bankLine = found(lines.get(lineId), 'bank line', ['lineId']);
    const { duplicateOfId, status } = bankLine;
    if (duplicateOfId === null || status === 'WITHDRAWN') {
      throw new Refusal('INVALID_INPUT', ['lineId'], 'This line is not a possible duplicate.');
    }
    books.update(
      bankLine,
      isDuplicate ? { status: 'IGNORED' } : { status: 'UNMATCHED', duplicateOfId: null, isExamined: false },
    );
    books.emit('bank_line.resolved', lineSnapshot(bankLine, { duplicateOfId, isDuplicate }));
    return { bankLine };
  },
};
