import type { Database } from '../../platform/database/database';
import { create } from '../../platform/database/entity';
import { Keyring } from '../../platform/secrets/keyring';
import { nulls } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { ZERO } from '../../platform/values/decimal';
import { makeId, makeTenantId, nextTick } from '../../platform/values/ids';
import { BookHead } from '../../platform/writer/book-head.entity';
import { Tenant } from '../../platform/writer/tenant.entity';
import { ApiKey } from '../access/api-key.entity';
import { makeSecret } from '../access/secrets';
import { FURTHER_DETAILS } from '../invoices/party';
import { Account } from '../ledger/account.entity';
import { GENESIS_HASH } from '../ledger/hash-chain';
import { newAccount } from '../ledger/stage-account';
import { startingAccounts } from '../ledger/standard-accounts';
import { LINK_SECRET, makeLinkSecret, storeLinkSecret } from './link-secret';

export const DEFAULT_REQUESTS_PER_MINUTE = 6_000;

export interface NewTenant {
  name: string;
  currency: Currency;
  timeZone: string;
  requestsPerMinute?: number;
}

export interface CreatedTenant {
  tenantId: string;
  /** An admin key's secret. Only its hash is stored. */
  apiKey: string;
}

/** Makes a tenant with empty books and an admin key. The writer takes over from here: before, there is no head to lock. */
export function createTenant(database: Database, settings: NewTenant, keyring = new Keyring()): Promise<CreatedTenant> {
  const tenantId = makeTenantId();
  const createdAt = new Date();
  const idTick = nextTick(0n, createdAt);
  const { secret, ...storedSecret } = makeSecret(tenantId);

  const tenant = create(Tenant, {
    id: tenantId,
    ...settings,
    address: null,
    taxId: null,
    email: null,
    ...nulls(FURTHER_DETAILS),
    paymentInstructions: null,
    invoicePrefix: 'INV-',
    defaultFeePercent: ZERO,
    defaultTaxPercent: ZERO,
    defaultPaymentTermsDays: 30,
    yearStartMonth: 1,
    closedThrough: null,
    hasBankMatches: false,
    requiresCodes: false,
    requestsPerMinute: settings.requestsPerMinute ?? DEFAULT_REQUESTS_PER_MINUTE,
    createdAt,
  });
  const head = create(BookHead, {
    tenantId,
    transactionSequence: 0n,
    transactionHash: GENESIS_HASH,
    eventSequence: 0n,
    invoiceNumber: 0n,
    creditNoteNumber: 0n,
    idTick,
  });
  const accounts = startingAccounts().map((account) =>
    create(Account, { tenantId, ...newAccount(makeId(Account.idPrefix, idTick), account) }),
  );
  const key = create(ApiKey, {
    tenantId,
    id: makeId(ApiKey.idPrefix, idTick),
    name: 'First admin key',
    role: 'ADMIN',
    ...storedSecret,
    customerId: null,
    requestsPerMinute: null,
    expiresAt: null,
    revokedAt: null,
    createdAt,
  });

  return database.run('control', tenantId, async (transaction) => {
    await transaction.insert(Tenant, [tenant]);
    await storeLinkSecret(transaction, keyring.seal(LINK_SECRET, tenantId, makeLinkSecret()));
    await transaction.insert(BookHead, [head]);
    await transaction.insert(Account, accounts);
    await transaction.insert(ApiKey, [key]);
    return { tenantId, apiKey: secret };
  });
}
