import pLimit from 'p-limit';
import { sum } from '../../../platform/values/decimal';
import { BadInputError } from '../../../platform/values/errors';
import { describeMoney } from '../../../platform/values/money';
import { MIB } from '../../../platform/values/sizes';
import type { StoredFile } from '../../uploads/file-types';
import { EncodingError } from '../../uploads/text';
import { filesIn, type TextFile } from '../../uploads/unpack';
import { withoutCopiedFiles, withoutCopiedPages } from './copies';
import { readFile } from './formats';
import { NoCurrencyError, Reading, type ReadingChoices, TooLargeError } from './reading';
import type { Statement } from './statement';

const LARGE_BYTES = MIB;
/** Two large files would take twice the memory, and no less time. */
const oneAtATime = pLimit(1);

/** Reads what it can of an upload, in whatever format. What is wrong with it is in `problems`, and is never thrown. */
export async function readStatements(upload: StoredFile, choices: ReadingChoices): Promise<Reading> {
  const reading = new Reading(choices);
  try {
    const files = withoutCopiedFiles(await filesIn(upload));
    const readAll = async (): Promise<void> => {
      for (const file of files) await readAndCheck(file, reading);
    };
    const isLarge = files.reduce((size, { bytes }) => size + bytes.length, 0) > LARGE_BYTES;
    await (isLarge ? oneAtATime(readAll) : readAll());
  } catch (error) {
    reportBadInput(error, reading);
  }
  reading.fileName = undefined;
  reading.statements = withoutCopiedPages(reading.statements);
  return reading;
}

async function readAndCheck({ name, bytes }: TextFile, reading: Reading): Promise<void> {
  const [statementsBefore, problemsBefore] = [reading.statements.length, reading.problems.length];
  reading.fileName = name;
  try {
    await readFile(bytes, reading);
  } catch (error) {
    if (error instanceof TooLargeError) throw error;
    reportBadInput(error, reading);
  }
  // Without a line that could not be read, the sum would be off for that reason alone.
  const isWhole = reading.problems.length === problemsBefore;
  for (const statement of reading.statements.slice(statementsBefore)) {
    statement.fileName = name;
    if (isWhole) checkBalances(statement, reading);
  }
}

function reportBadInput(error: unknown, reading: Reading): void {
  if (!(error instanceof BadInputError)) throw error;
  if (error instanceof EncodingError) reading.report(error.message, ['encoding']);
  else reading.report(error.message, [error instanceof NoCurrencyError ? 'currency' : 'uploadId']);
}

function checkBalances({ opening, closing, lines, currency }: Statement, reading: Reading): void {
  if (!opening || !closing) return;
  const expected = opening.amount + sum(lines, (line) => line.amount);
  if (expected === closing.amount) return;
  const shown = (amount: bigint): string => describeMoney(amount, currency);
  reading.report(
    `The statement of ${closing.day} does not add up. Its opening balance of ${shown(opening.amount)} and its lines give ${shown(expected)}, but its closing balance is ${shown(closing.amount)}. Download it again, whole.`,
    ['uploadId'],
    'AMOUNT_MISMATCH',
  );
}
