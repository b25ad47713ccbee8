import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { isCurrency } from '../../../platform/values/currency';
import { type Day, parseDay } from '../../../platform/values/dates';
import { parseDecimal } from '../../../platform/values/decimal';
import { BadInputError } from '../../../platform/values/errors';
import { type AddRate, NO_RATE } from './euro-rates';

/** Other requests are served between slices. */
const SLICE_LENGTH = 100_000;
/** The parser holds every open element in memory, and all of a tag's attributes. */
const MAX_DEPTH = 40;

/** `<Cube time="…">` holds a `<Cube currency="…" rate="…"/>` for each currency. */
export async function readEcbXml(text: string, add: AddRate): Promise<void> {
  const parser = new SaxesParser();
  let on: Day | undefined;
  let [depth, lastTagAt] = [0, 0];
  parser.on('closetag', () => depth--);
  parser.on('opentag', ({ name, attributes: { time, currency, rate } }) => {
    if (++depth > MAX_DEPTH) throw new BadInputError("The XML is nested more deeply than any of the ECB's files.");
    lastTagAt = parser.position;
    if (name !== 'Cube') return;
    if (time !== undefined) on = parseDay(time);
    if (on && currency && rate && isCurrency(currency) && !NO_RATE.test(rate)) {
      add({ currency, on, rate: parseDecimal(rate) });
    }
  });
  parser.on('error', () => {
    throw new BadInputError('The XML is damaged or incomplete. Download it again.');
  });
  try {
    for (let start = 0; start < text.length; start += SLICE_LENGTH) {
      if (start - lastTagAt > SLICE_LENGTH)
        throw new BadInputError("The XML has a longer tag or text than any of the ECB's files.");
      parser.write(text.slice(start, start + SLICE_LENGTH));
      await setImmediate();
    }
    parser.close();
  } catch (error) {
    throw error instanceof BadInputError ? new BadInputError(`Line ${parser.line}: ${error.message}`) : error;
  }
}
