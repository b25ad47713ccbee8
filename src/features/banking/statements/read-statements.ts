import { sum } from '../../../platform/values/decimal';
import { BadInputError } from '../../../platform/values/errors';
import { describeMoney } from '../../../platform/values/money';
import type { StoredFile } from '../../uploads/file-types';
import { decodeText, EncodingError } from '../../uploads/text';
import { filesIn } from '../../uploads/unpack';
import { Reading, type ReadingChoices, TooManyLinesError } from './reading';
import type { Statement } from './statement';

/** Reads what it can of an upload, in whatever format. What is wrong with it is in `problems`, and is never thrown. */
export async function readStatements(upload: StoredFile, choices: ReadingChoices): Promise<Reading> {
  const reading = new Reading(choices);
  try {
    for (const { name, bytes } of await filesIn(upload)) {
      reading.fileName = name;
      await readFile(bytes, reading);
    }
  } catch (error) {
    reportBadInput(error, reading);
  }
  return reading;
}

async function readFile(bytes: Buffer, reading: Reading): Promise<void> {
  const before = reading.statements.length;
  try {
    await readCsv(decodeText(bytes, reading.choices.encoding), reading);
  } catch (error) {
    if (error instanceof TooManyLinesError) throw error;
    reportBadInput(error, reading);
  }
  for (const statement of reading.statements.slice(before)) checkBalances(statement, reading);
}

function readCsv(_text: string, _reading: Reading): Promise<void> {
  return Promise.reject(new BadInputError('This is not a bank statement in a format that can be read.'));
}

function reportBadInput(error: unknown, reading: Reading): void {
  if (!(error instanceof BadInputError)) throw error;
  reading.report(error.message, [error instanceof EncodingError ? 'encoding' : 'uploadId']);
}

function checkBalances({ opening, closing, lines, currency }: Statement, reading: Reading): void {
  if (!opening || !closing) return;
  const expected = opening.amount + sum(lines, (line) => line.amount);
  if (expected === closing.amount) return;
  const [from, to, stated] = [opening.amount, expected, closing.amount].map((amount) =>
    describeMoney(amount, currency),
  );
  reading.report(
    `The statement of ${closing.day} does not add up. Its opening balance of ${String(from)} and its lines give ${String(to)}, but its closing balance is ${String(stated)}. Download it again, whole.`,
    ['uploadId'],
    'AMOUNT_MISMATCH',
  );
}
