import { Args, Resolver } from 'type-graphql';
import { IDLE_WHILE_PARSING } from '../../../platform/database/pools';
import type { Reader } from '../../../platform/graphql/reader';
import { Reads, ReportFor } from '../../../platform/graphql/resolvers';
import { MIB } from '../../../platform/values/sizes';
import type { Plain } from '../../../platform/writer/operation';
import { findUpload } from '../../uploads/store';
import { BankAccount } from '../bank-account.entity';
import { sortLines } from '../importing/sort-lines';
import { readForAccount } from '../read-for-account';
import { readStatements } from '../statements/read-statements';
import { Reading } from '../statements/reading';
import { accountsIn, countLines, someLines } from '../statement-summary';
import { BankStatementPreview, MAX_PREVIEWED_LINES, StatementPreviewArgs } from './statement-preview.types';

/** Each preview reads its whole file, so one request may have only a few. */
const CHARGE_BYTES = 3 * MIB;

@Resolver()
export class StatementPreviewResolver {
  @ReportFor('WRITER', () => BankStatementPreview, "Reads a bank's file, and stores nothing.")
  async previewBankStatement(
    @Args(() => StatementPreviewArgs) args: StatementPreviewArgs,
    @Reads() reader: Reader,
  ): Promise<Plain<BankStatementPreview>> {
    reader.allowance.charge(CHARGE_BYTES);
    const reading = await reader.allowance.inTurn(() => read(args, reader));
    const { statements, pending, problems, csv } = reading;
    return {
      lines: someLines(statements, args.offset ?? 0, args.limit ?? MAX_PREVIEWED_LINES),
      lineCount: countLines(statements),
      newCount: () => countNewLines(args, reading, reader),
      pendingCount: pending,
      accounts: accountsIn(statements),
      sheet: csv?.sheet,
      problems,
    };
  }
}

async function read({ uploadId, bankAccountId, ...choices }: StatementPreviewArgs, reader: Reader): Promise<Reading> {
  const transaction = await reader.transaction();
  transaction.sendAhead(`SET LOCAL idle_in_transaction_session_timeout = '${IDLE_WHILE_PARSING}'`);
  const upload = await findUpload(transaction, uploadId);
  if (!upload) return notFound('There is no such upload, or it has expired. Upload the file again.', 'uploadId');
  if (bankAccountId == null) return readStatements(upload, choices);

  const bankAccount = await reader.find(BankAccount, bankAccountId);
  if (!bankAccount) return notFound('There is no such bank account.', 'bankAccountId');
  return readForAccount(transaction, upload, bankAccount, choices);
}

async function countNewLines(
  { bankAccountId }: StatementPreviewArgs,
  reading: Reading,
  reader: Reader,
): Promise<number | undefined> {
  if (!bankAccountId || reading.problems.length > 0) return undefined;
  const bankAccount = await reader.get(BankAccount, bankAccountId);
  return (await sortLines(await reader.transaction(), bankAccount, reading)).added.length;
}

function notFound(message: string, argument: string): Reading {
  const reading = new Reading({});
  reading.report(message, [argument], 'NOT_FOUND');
  return reading;
}
