import { ONE } from '../../../platform/values/decimal';
import { BadInputError } from '../../../platform/values/errors';
import type { LayoutChoices } from '../../spreadsheets/layout';
import type { StoredFile } from '../../uploads/file-types';
import { decodeText } from '../../uploads/text';
import { filesIn } from '../../uploads/unpack';
import type { DatedRate } from '../exchange-rate.entity';
import { distinctRates } from '../store-rates';
import { type AddRate, EURO, usable } from './euro-rates';
import { readEcbCsv } from './read-csv';
import { readEcbXml } from './read-xml';

/** The ECB's whole history has less than half as many. */
const MAX_RATES_IN_FILE = 500_000;

/** The rates for one euro in the ECB's XML, CSV or ZIP. Currencies that have been withdrawn are left out. */
export async function readEcbFile(
  file: StoredFile,
  { encoding, layout }: { encoding?: string; layout?: LayoutChoices } = {},
): Promise<DatedRate[]> {
  const rates: DatedRate[] = [];
  const add: AddRate = (given) => {
    const { currency, rate } = usable(given);
    if (currency !== EURO) rates.push(given);
    else if (rate !== ONE) throw new BadInputError(`The file's rates must be for one euro, but it gives EUR ${rate}.`);
    if (rates.length > MAX_RATES_IN_FILE) throw new BadInputError(`A file may hold ${MAX_RATES_IN_FILE} rates.`);
  };
  for (const { bytes } of await filesIn(file)) {
    const text = decodeText(bytes, encoding).trimEnd();
    if (/^\s*</.test(text)) await readEcbXml(text.trimStart(), add);
    else await readEcbCsv(text, add, layout);
  }
  if (rates.length === 0) {
    throw new BadInputError(
      "The file has no rates. It must be one of the ECB's eurofxref files: XML, or CSV with a date and a column for each currency, such as USD.",
    );
  }
  return distinctRates(rates, (message) => new BadInputError(message));
}
