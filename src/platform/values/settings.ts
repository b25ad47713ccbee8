/** What the operator configures. docs/configuration.md names the variable behind each. */
export interface Settings {
  host: string;
  port: number;
  publicUrl?: string;
  /** Left out: true if the database is found to be behind a pooler. */
  transactionPooling?: boolean;
  corsOrigins: string[];
  /** Addresses or ranges of proxies whose X-Forwarded-For is believed. */
  trustedProxies: string[];
  /** Without it there is no /metrics. */
  metricsToken?: string;
  /** Left out: the schedule of Standard Webhooks. */
  webhookRetrySeconds?: number[];
  webhookAllowCidrs: string[];
  /** Without it no exchange rates are fetched. */
  exchangeRatesUrl?: string;
  /** An origin. It is called only for tenants that have given an API key. */
  stripeApiUrl: string;
  /** For one request to it. */
  stripeTimeoutSeconds: number;
  mail?: { smtpUrl: string; from: string };
  secretKeys: SecretKeys;
  provider?: ProviderSettings;
}

/** The OpenID Connect provider through which people may sign in. */
export interface ProviderSettings {
  issuer: string;
  clientId: string;
  /** Left out for a public client. */
  clientSecret?: string;
  /** For its button. */
  name: string;
}

export interface SecretKeys {
  /** It encrypts. Without one, secrets that need a key cannot be saved. */
  current?: Buffer;
  /** They only decrypt, while a key is rotated. */
  spare: Buffer[];
  /** Where the local cluster keeps the key that it makes for itself. */
  file?: string;
}
