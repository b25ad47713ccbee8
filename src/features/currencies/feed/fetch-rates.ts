import { serverTask } from '../../../platform/access/principal';
import { type Job, queryAllTenants, type Run } from '../../../platform/jobs/job';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { HOUR_MS, latest } from '../../../platform/values/dates';
import { BadInputError } from '../../../platform/values/errors';
import type { Operation } from '../../../platform/writer/operation';
import type { DatedRate } from '../exchange-rate.entity';
import { acceptImport, type Imported, type StoredImport, storeEuroRates } from '../import-exchange-rates';
import { nextDailyFetch, todaysEuroRates } from './download';
import { type Fetch, RateFeed } from './rate-feed.entity';

const RETRY_AFTER_MS = HOUR_MS;

const storeFetchedRates: Operation<{ euroRates: DatedRate[] }, Imported, StoredImport> = {
  name: 'storeFetchedRates',
  returns: {},
  prepare: (transaction, { euroRates }) => storeEuroRates(transaction, euroRates),
  decide: (books, _input, stored) => acceptImport(books, stored),
};

export const fetchExchangeRates: Job = {
  name: 'fetch-exchange-rates',
  isEnabled: ({ exchangeRatesUrl }) => exchangeRatesUrl !== undefined,
  wakeOn: ['exchange_rate_feed.configured'],
  // The writer prepares two commands at a time, and users' imports need a turn.
  concurrency: 1,

  findDue: ({ database, clock }) =>
    queryAllTenants(database, 'SELECT tenant_id AS "tenantId" FROM exchange_rate_feeds WHERE next_fetch_at <= $1', [
      clock(),
    ]),

  async run(services, run) {
    const { database, clock } = services;
    const { tenantId } = run;
    const now = clock();
    // Setting the retry first keeps other workers off, and covers a crash.
    const retryAt = new Date(now.getTime() + RETRY_AFTER_MS);
    const claimed = await database.run('background', tenantId, (transaction) =>
      transaction.query(
        'UPDATE exchange_rate_feeds SET next_fetch_at = $3 WHERE tenant_id = $1 AND next_fetch_at <= $2 RETURNING true',
        [tenantId, now, retryAt],
      ),
    );
    if (claimed.length === 0) return undefined;

    const lastFetch = { at: now.toISOString(), ...(await fetchFor(services, run)) };
    await database.run('background', tenantId, async (transaction) => {
      await transaction.updateWhere(RateFeed, {}, { lastFetch });
      // An admin may have turned it off meanwhile.
      if (!lastFetch.error) {
        await transaction.updateWhere(RateFeed, { nextFetchAt: retryAt }, { nextFetchAt: nextDailyFetch(now) });
      }
    });
    return undefined;
  },
};

async function fetchFor(services: Services, { tenantId, stopping }: Run): Promise<Omit<Fetch, 'at'>> {
  try {
    const euroRates = await todaysEuroRates(services, stopping);
    // Any key will do: storing the same rates again changes nothing.
    const task = serverTask(tenantId, 'scheduler');
    const { result, userErrors } = await services.writer.submit(
      task,
      storeFetchedRates,
      {},
      { generated: { euroRates } },
    );
    if (!result) return { error: present(userErrors[0]).message };
    const latestOn = euroRates.reduce((day, { on }) => latest(day, on), present(euroRates[0]).on);
    return { changed: result.changed, latestOn };
  } catch (error) {
    if (error instanceof BadInputError) return { error: error.message };
    throw error;
  }
}
