import pLimit, { type Limit } from 'p-limit';
import { Arg, Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { IdArg, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { dropIdleNulls } from '../../../platform/graphql/validation';
import { getOrCreate } from '../../../platform/values/collections';
import type { UserError } from '../../../platform/values/refusal';
import type { Plain } from '../../../platform/writer/operation';
import { type Checked, checkFile, obstacles } from '../check-file';
import { finishImports } from '../finish-import';
import { importSpreadsheet } from '../import-spreadsheet';
import type { RowReport } from '../importer';
import { SpreadsheetImport } from '../spreadsheet-import.entity';
import { ImportSpreadsheetInput } from './import.inputs';
import {
  ImportRow,
  ImportTotal,
  RowArgs,
  SpreadsheetImportConnection,
  SpreadsheetImportPayload,
  SpreadsheetImportPreview,
  SpreadsheetImportType,
  USUALLY_LISTED_ROWS,
} from './import.types';

type Previewed = Checked & { problems: UserError[]; reports: RowReport[] };

/** Each holds a file, and a report on each of its rows. */
const twoAtATime = pLimit(2);
/** So that one tenant's files cannot take both turns. */
const byTenant = new Map<string, Limit>();

@Resolver(() => SpreadsheetImportPreview)
export class SpreadsheetImportResolver {
  @QueryFor('READER', () => SpreadsheetImportType, 'One import, or null if there is none.', { nullable: true })
  spreadsheetImport(@IdArg() id: string, @Reads() reader: Reader): Promise<SpreadsheetImport | undefined> {
    return reader.find(SpreadsheetImport, id);
  }

  @QueryFor(
    'READER',
    () => SpreadsheetImportConnection,
    'Imports of customers, open invoices and opening balances, newest first.',
  )
  spreadsheetImports(@Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<SpreadsheetImport>> {
    return reader.page(newestFirst(SpreadsheetImport), args);
  }

  @QueryFor(
    'WRITER',
    () => SpreadsheetImportPreview,
    'Checks every row of a file against the books, and writes nothing.',
  )
  async previewSpreadsheetImport(
    @Arg('input', () => ImportSpreadsheetInput, { description: 'As for `importSpreadsheet`.' })
    input: ImportSpreadsheetInput,
    @Ctx() { services, principal }: Context,
  ): Promise<Previewed> {
    dropIdleNulls(input);
    const reports: RowReport[] = [];
    const check = (): Promise<Checked> =>
      checkFile(services, principal.tenantId, input, (rows) => reports.push(...rows));
    const checked = await getOrCreate(byTenant, principal.tenantId, () => pLimit(1))(() => twoAtATime(check));
    return { ...checked, problems: obstacles(checked), reports };
  }

  @FieldResolver(() => [ImportRow], { description: "The file's rows, in order." })
  rows(
    @Root() { reports }: Previewed,
    @Args(() => RowArgs) { outcome, afterLine, limit }: RowArgs,
  ): Plain<ImportRow>[] {
    return reports
      .filter((row) => row.line > (afterLine ?? 0) && row.outcome === (outcome ?? row.outcome))
      .slice(0, limit ?? USUALLY_LISTED_ROWS)
      .map(({ amount, ...row }) => ({ ...row, ...amount }));
  }

  @FieldResolver(() => [ImportTotal], {
    description: "One for each currency, to compare with the old system's totals.",
  })
  totals(@Root() { totals }: Previewed): Plain<ImportTotal>[] {
    return [...totals].map(([currency, total]) => ({ currency, ...total }));
  }
}

export const importMutations = mutationsFor('WRITER', SpreadsheetImportPayload, [
  [
    importSpreadsheet,
    'Imports customers, open invoices or opening balances from CSV. It checks every row first, and adds only those that the books lack. A worker finishes a long file.',
    { wakes: finishImports },
  ],
]);
