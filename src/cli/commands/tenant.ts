import { Command } from 'commander';
import { createApiKey } from '../../features/access/create-api-key';
import { makeSecret } from '../../features/access/secrets';
import { DEFAULT_EMAILS_PER_DAY, readAllowances, setAllowance } from '../../features/email/allowance';
import { listTenants, requireTenant, setQuota } from '../../features/tenants/administration';
import { createTenant, DEFAULT_REQUESTS_PER_MINUTE } from '../../features/tenants/create-tenant';
import { serverTask } from '../../platform/access/principal';
import { MAX_NAME_LENGTH } from '../../platform/graphql/rules';
import { MAX_REQUESTS_PER_MINUTE } from '../../platform/quotas/buckets';
import { Keyring } from '../../platform/secrets/keyring';
import { present } from '../../platform/values/collections';
import { parseCurrency } from '../../platform/values/currency';
import { parseTimeZone } from '../../platform/values/dates';
import { BadInputError } from '../../platform/values/errors';
import { Writer } from '../../platform/writer/writer';
import { withDatabase, withKeyring } from '../database-access';
import { NO_LOG } from '../logger';
import { describeNewTenant } from '../new-tenant';

const TENANT_OPTION = ['--tenant <id>', "the tenant's id, from `tenant list`"] as const;

interface CreateOptions {
  name: string;
  currency: string;
  timeZone: string;
  requestsPerMinute: string;
  json?: boolean;
}

export const tenantCommand = new Command('tenant').description('manage tenants');

tenantCommand
  .command('create')
  .description('create a tenant with empty books, and print its admin key')
  .requiredOption('--name <name>', 'the business, as its invoices name it')
  .option('--currency <code>', 'its default currency, an ISO 4217 code', 'USD')
  .option('--time-zone <zone>', 'the IANA time zone in which its days begin', 'UTC')
  .option('--requests-per-minute <number>', 'its quota', String(DEFAULT_REQUESTS_PER_MINUTE))
  .option('--json', 'print {"tenantId", "apiKey"}')
  .action(create);

tenantCommand
  .command('list')
  .description('list the tenants and their quotas')
  .option('--json', 'print an array of objects')
  .action(list);

tenantCommand
  .command('set-quota')
  .description("change a tenant's quota of requests, or its allowance of emails, on every server")
  .requiredOption(...TENANT_OPTION)
  .option('--requests-per-minute <number>', 'its new quota')
  .option('--emails-per-day <number>', 'its new allowance')
  .action(changeQuota);

tenantCommand
  .command('admin-key')
  .description('make a new admin key for a tenant, and print it')
  .requiredOption(...TENANT_OPTION)
  .option('--json', 'print {"tenantId", "apiKeyId", "apiKey"}')
  .action(makeAdminKey);

async function create(options: CreateOptions): Promise<void> {
  const settings = {
    name: parseName(options.name),
    currency: parseCurrency(options.currency),
    timeZone: parseTimeZone(options.timeZone),
    requestsPerMinute: parseQuota(options.requestsPerMinute),
  };
  const created = await withKeyring((database, keyring) => createTenant(database, settings, keyring));
  console.log(options.json ? JSON.stringify(created) : describeNewTenant(created));
}

function parseName(text: string): string {
  const name = text.trim();
  if (name.length > 0 && name.length <= MAX_NAME_LENGTH) return name;
  throw new BadInputError(`--name must be 1 to ${MAX_NAME_LENGTH} characters.`);
}

function parseQuota(text: string, option = '--requests-per-minute'): number {
  const quota = /^\d+([,_]\d{3})*$/.test(text.trim()) ? Number(text.replaceAll(/[,_]/g, '')) : 0;
  if (quota >= 1 && quota <= MAX_REQUESTS_PER_MINUTE) return quota;
  throw new BadInputError(`${option} must be a whole number from 1 to ${MAX_REQUESTS_PER_MINUTE}.`);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const tenants = await withDatabase(async (database) => {
    const allowances = await database.runAcrossTenants('background', readAllowances);
    return (await listTenants(database)).map((tenant) => ({
      ...tenant,
      emailsPerDay: allowances.get(tenant.id) ?? DEFAULT_EMAILS_PER_DAY,
    }));
  });
  if (json) console.log(JSON.stringify(tenants));
  else if (tenants.length === 0) console.log('There are no tenants. `quittance tenant create` makes one.');
  // Tenants choose their names. The table quotes them, so none can send the terminal an escape sequence.
  else console.table(Object.fromEntries(tenants.map(({ id, createdAt, ...columns }) => [id, columns])));
}

async function changeQuota(options: {
  tenant: string;
  requestsPerMinute?: string;
  emailsPerDay?: string;
}): Promise<void> {
  const tenantId = options.tenant.trim();
  const quota = options.requestsPerMinute === undefined ? undefined : parseQuota(options.requestsPerMinute);
  const allowance =
    options.emailsPerDay === undefined ? undefined : parseQuota(options.emailsPerDay, '--emails-per-day');
  if (!quota && !allowance) throw new BadInputError('Give --requests-per-minute, --emails-per-day or both.');
  await withDatabase(async (database) => {
    await requireTenant(database, tenantId);
    if (quota) {
      await setQuota(database, tenantId, quota);
      console.log(`Tenant ${tenantId} may now send ${quota} requests a minute.`);
    }
    if (allowance) {
      await database.run('background', tenantId, (transaction) => setAllowance(transaction, allowance));
      console.log(`Tenant ${tenantId} may now send ${allowance} emails a day.`);
    }
  });
}

async function makeAdminKey(options: { tenant: string; json?: boolean }): Promise<void> {
  const tenantId = options.tenant.trim();
  await withDatabase(async (database) => {
    await requireTenant(database, tenantId);
    const { secret, ...stored } = makeSecret(tenantId);
    const input = { name: 'Admin key from the operator', role: 'ADMIN' as const, ...stored };
    const writer = new Writer({ database, keyring: new Keyring(), logger: NO_LOG, clock: () => new Date() });
    const { result } = await writer.submit(serverTask(tenantId, 'operator'), createApiKey, input);
    console.log(
      options.json
        ? JSON.stringify({ tenantId, apiKeyId: present(result).apiKey.id, apiKey: secret })
        : `Save this admin key, which is shown only this once, and revoke the lost one with it:\n\n  ${secret}`,
    );
  });
}
