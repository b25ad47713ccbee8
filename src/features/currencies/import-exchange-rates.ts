import type { Transaction } from '../../platform/database/transaction';
import { BadInputError } from '../../platform/values/errors';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { findUpload } from '../uploads/store';
import { EncodingError } from '../uploads/text';
import { ImportExchangeRatesInput } from './api/rate.types';
import { crossRates } from './ecb/euro-rates';
import { readEcbFile } from './ecb/read-file';
import type { DatedRate } from './exchange-rate.entity';
import { acceptChanges, altersClosedDay, lockRates, type StoredChanges } from './rate-changes';
import { proposeRates, storeRates } from './store-rates';

interface LeftOut {
  skippedAsManual: number;
  skippedAsClosed: number;
}

export type Imported = LeftOut & { changed: number };
export type StoredImport = LeftOut & StoredChanges;

export const importExchangeRates: Operation<ImportExchangeRatesInput, Imported, StoredImport> = {
  name: 'importExchangeRates',
  input: ImportExchangeRatesInput,
  returns: {},

  async prepare(transaction, input) {
    const file = found(await findUpload(transaction, input.uploadId), 'upload', ['uploadId']);
    try {
      return await storeEuroRates(transaction, await readEcbFile(file, input), input);
    } catch (error) {
      if (!(error instanceof BadInputError)) throw error;
      throw new Refusal('INVALID_INPUT', [error instanceof EncodingError ? 'encoding' : 'uploadId'], error.message);
    }
  },

  decide: (books, _input, stored) => acceptImport(books, stored),
};

/** A file holds far more than a firm needs, so what may not be stored is left out and counted, and refuses nothing. */
export async function storeEuroRates(
  transaction: Transaction,
  euroRates: readonly DatedRate[],
  { replaceManual = false }: { replaceManual?: boolean } = {},
): Promise<StoredImport> {
  const tenant = await lockRates(transaction);
  const proposals = await proposeRates(transaction, await crossRates(euroRates, tenant.currency));
  const open = proposals.filter((change) => !altersClosedDay(change, tenant));
  const changes = open.filter(({ oldSource }) => replaceManual || oldSource !== 'MANUAL');
  await storeRates(transaction, changes, 'ECB');
  return {
    currency: tenant.currency,
    source: 'ECB',
    changes,
    skippedAsManual: open.length - changes.length,
    skippedAsClosed: proposals.length - open.length,
  };
}

/** It refuses only if a period was closed while the rates were being stored. */
export async function acceptImport(books: Books, stored: StoredImport): Promise<Imported> {
  const { skippedAsManual, skippedAsClosed } = stored;
  return { ...(await acceptChanges(books, stored, () => [])), skippedAsManual, skippedAsClosed };
}
