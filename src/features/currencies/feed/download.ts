import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { DAY_MS, HOUR_MS } from '../../../platform/values/dates';
import { BadInputError } from '../../../platform/values/errors';
import { MAX_UPLOAD_MIB, MIB } from '../../../platform/values/sizes';
import { prepareFile } from '../../uploads/file-types';
import { readEcbFile } from '../ecb/read-file';
import type { DatedRate } from '../exchange-rate.entity';

/** 15:30 UTC. The ECB publishes at about 16:00 in Frankfurt, which is 15:00 UTC in winter. */
const DAILY_AT_MS = 15.5 * HOUR_MS;
/** Long enough for every tenant that is due to hear of a failure without another request. */
const FAILURE_KEPT_MS = 600_000;
const TIME_LIMIT_MS = 60_000;

const downloads = new WeakMap<Services, { rates: Promise<DatedRate[]>; keptUntil: number }>();

export function nextDailyFetch(now: Date): Date {
  return new Date((Math.floor((now.getTime() - DAILY_AT_MS) / DAY_MS) + 1) * DAY_MS + DAILY_AT_MS);
}

/** The rates at the operator's URL. A process asks once a day, for all tenants. Its errors are fit for a tenant to read. */
export function todaysEuroRates(services: Services, stopping: AbortSignal): Promise<DatedRate[]> {
  const now = services.clock();
  const earlier = downloads.get(services);
  if (earlier && now.getTime() < earlier.keptUntil) return earlier.rates;

  const rates = fetchRates(present(services.settings.exchangeRatesUrl), stopping).catch((err: unknown) => {
    latest.keptUntil = now.getTime() + FAILURE_KEPT_MS;
    services.logger.warn({ err }, 'could not fetch exchange rates');
    // Other errors may name the URL, which is the operator's own business.
    throw err instanceof BadInputError ? err : new BadInputError('The source could not be reached.');
  });
  const latest = { rates, keptUntil: nextDailyFetch(now).getTime() };
  downloads.set(services, latest);
  return rates;
}

async function fetchRates(url: string, stopping: AbortSignal): Promise<DatedRate[]> {
  // Inside `AbortSignal.any`, an `AbortSignal.timeout` can be garbage-collected, and then never fires.
  const timeout = new AbortController();
  const late = new BadInputError(`The source took more than ${TIME_LIMIT_MS / 1000} seconds.`);
  const timer = setTimeout(() => timeout.abort(late), TIME_LIMIT_MS);
  const bytes = await download(url, AbortSignal.any([stopping, timeout.signal])).finally(() => clearTimeout(timer));
  try {
    return await readEcbFile(await prepareFile(bytes));
  } catch (cause) {
    // The reader's advice is for someone who has the file.
    throw new BadInputError("The source did not send a readable file of the ECB's rates.", { cause });
  }
}

async function download(url: string, signal: AbortSignal): Promise<Buffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) {
    await response.body?.cancel();
    throw new BadInputError(`The source answered with status ${response.status}.`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_UPLOAD_MIB * MIB) throw new BadInputError(`The source sent more than ${MAX_UPLOAD_MIB} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
