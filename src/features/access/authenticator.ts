import type { Principal } from '../../platform/access/principal';
import type { Credential, PrincipalSource, SourceServices } from '../../platform/access/principals';
import { pluck } from '../../platform/values/collections';
import { ApiKey } from './api-key.entity';
import { SecretLookUp } from './secret-look-up';
import { API_KEY } from './secrets';

/** Finds the key behind a secret. */
export class Authenticator implements PrincipalSource {
  private readonly keys: SecretLookUp<ApiKey>;

  constructor(private readonly services: SourceServices) {
    this.keys = new SecretLookUp(services.database, API_KEY, ApiKey, (_transaction, keys) => keys);
  }

  async authenticate({ kind, secret }: Credential): Promise<ApiKey | undefined> {
    return kind === 'key' ? this.unlessLapsed(await this.keys.find(secret)) : undefined;
  }

  async find(tenantId: string, id: string): Promise<ApiKey | undefined> {
    return this.unlessLapsed(
      await this.services.database.run('read', tenantId, (transaction) => transaction.find(ApiKey, id)),
    );
  }

  async lapsedAmong(principals: Principal[]): Promise<Principal[]> {
    const rows = await this.services.database.runAcrossTenants('control', (transaction) =>
      transaction.query<{ id: string }>(
        `SELECT id FROM api_keys
         WHERE tenant_id = ANY ($1) AND id = ANY ($2) AND (revoked_at IS NOT NULL OR expires_at <= $3)`,
        [[...new Set(pluck(principals, 'tenantId'))], [...new Set(pluck(principals, 'id'))], this.services.clock()],
      ),
    );
    const lapsed = new Set(pluck(rows, 'id'));
    return principals.filter(({ id }) => lapsed.has(id));
  }

  private unlessLapsed(key: ApiKey | undefined): ApiKey | undefined {
    return key?.revokedAt === null && (key.expiresAt === null || key.expiresAt > this.services.clock())
      ? key
      : undefined;
  }
}
