// The tenant whose books the released version wrote, with the requests that it was sent and what it answered.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Firm, type Reply } from '../../support/firm';
import type { Sql } from '../checker';
import type { Story } from './story';

const FIXTURE = join(__dirname, '../../releases/format-1');
const fixture = JSON.parse(readFileSync(`${FIXTURE}.json`, 'utf8'));

export const RELEASED_DUMP = `${FIXTURE}.dump`;
export const RELEASED: { tenantId: string; apiKey: string; headHash: string; requests: Reply[] } = {
  ...fixture,
  requests: fixture.requests.filter(({ object }: Reply) => object),
};

/** Takes away its tax, its closed period and its quota, which the stories do not expect. */
export async function adoptReleasedTenant(sql: Sql, serverUrl: string) {
  const firm = new Firm(serverUrl, RELEASED.apiKey, RELEASED.tenantId);
  await sql('UPDATE tenants SET requests_per_minute = 1e9 WHERE id = $1', [firm.tenantId]);
  await firm.mutate('updateTenant', { defaultTaxPercent: '0' });
  await firm.mutate('reopenPeriod', { from: '2000-01-01', reason: 'Moving in' });
}

export const resendReleasedRequests: Story = async (client) => {
  for (const { key, mutation, object, input, id, refusal } of RELEASED.requests)
    await client.resend(key, mutation, object, input, id ?? `refused ${refusal}`);
};
