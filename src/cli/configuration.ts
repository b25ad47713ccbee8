import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { levels } from 'pino';
import { defaultDataDirectory } from '../platform/database/local-cluster/layout';
import { KEY_BYTES, MAKE_A_KEY } from '../platform/secrets/keyring';
import { BadInputError } from '../platform/values/errors';
import type { Settings } from '../platform/values/settings';

export interface Configuration extends Settings {
  /** Left out: the private cluster in `dataDirectory`. */
  databaseUrl?: string;
  dataDirectory?: string;
  logLevel: string;
}

const STRIPE_API_URL = 'https://api.stripe.com';
export const A_SECRET_KEY = `${KEY_BYTES} random bytes in base64, such as \`${MAKE_A_KEY}\` prints`;

/** Gives undefined for text that it does not accept. */
type Parser<Value> = (text: string) => Value | undefined;

export function readConfiguration(environment: NodeJS.ProcessEnv = process.env): Configuration {
  function read<Value>(name: string, expected: string, parse: Parser<Value>): Value | undefined {
    const text = environment[name]?.trim();
    if (!text) return undefined;
    const value = parse(text);
    // The text itself is not repeated: it may hold a password.
    if (value === undefined) throw new BadInputError(`${name} must be ${expected}.`);
    return value;
  }

  function readList<Value>(name: string, expected: string, parse: Parser<Value>): Value[] | undefined {
    return read(name, `a comma-separated list of ${expected}`, (text) => {
      const values = (text.match(/[^\s,;]+/g) ?? []).map(parse);
      return values.every((value) => value !== undefined) ? values : undefined;
    });
  }

  const smtpUrl = read('SMTP_URL', 'an smtp:// or smtps:// URL', matching(/^smtps?:\/\/[^\s/]/i));
  const from = read(
    'QUITTANCE_MAIL_FROM',
    'an address, such as "Billing <billing@example.com>"',
    matching(/^[^\r\n]+@[^\r\n]+$/),
  );
  if (Boolean(smtpUrl) !== Boolean(from)) {
    throw new BadInputError('To send email, set both SMTP_URL and QUITTANCE_MAIL_FROM.');
  }

  const issuer = read(
    'QUITTANCE_OIDC_ISSUER',
    'an https:// URL with no query, or an http:// one on loopback',
    issuerUrl,
  );
  const clientId = read('QUITTANCE_OIDC_CLIENT_ID', 'text', String);
  const clientSecret = read('QUITTANCE_OIDC_CLIENT_SECRET', 'text', String);
  const providerName = read('QUITTANCE_OIDC_NAME', 'text', String);
  if (Boolean(issuer) !== Boolean(clientId)) {
    throw new BadInputError(
      'To sign in through a provider, set both QUITTANCE_OIDC_ISSUER and QUITTANCE_OIDC_CLIENT_ID.',
    );
  }

  const databaseUrl = read('DATABASE_URL', 'a postgres:// URL', matching(/^postgres(ql)?:\/\//i));
  const dataDirectory = read('QUITTANCE_DATA_DIR', 'a directory', String);

  return {
    databaseUrl,
    dataDirectory,
    logLevel: read('QUITTANCE_LOG_LEVEL', 'trace, debug, info, warn, error, fatal or silent', logLevel) ?? 'info',
    host: read('HOST', 'a host name or an IP address', matching(/^[\w.:%-]+$/)) ?? '127.0.0.1',
    port: read('PORT', 'a whole number from 0 to 65535', port) ?? 4000,
    publicUrl: read('QUITTANCE_PUBLIC_URL', 'an http:// or https:// URL with no query', baseUrl),
    transactionPooling: read('QUITTANCE_TRANSACTION_POOLING', 'true or false', flag),
    corsOrigins: readList('QUITTANCE_CORS_ORIGINS', 'origins, such as https://app.example.com', origin) ?? [],
    trustedProxies: readList('QUITTANCE_TRUSTED_PROXIES', 'addresses or ranges', addressRange) ?? [],
    metricsToken: read('QUITTANCE_METRICS_TOKEN', 'at least 16 characters, with no space', matching(/^\S{16,}$/)),
    webhookRetrySeconds: readList('QUITTANCE_WEBHOOK_RETRY_SECONDS', 'seconds, such as 5,300,1800', seconds),
    webhookAllowCidrs: readList('QUITTANCE_WEBHOOK_ALLOW_CIDRS', 'ranges, such as 127.0.0.0/8', addressRange) ?? [],
    exchangeRatesUrl: read('QUITTANCE_EXCHANGE_RATES_URL', 'an http:// or https:// URL with no user name', fileUrl),
    stripeApiUrl: read('QUITTANCE_STRIPE_API_URL', 'an http:// or https:// URL with no path', origin) ?? STRIPE_API_URL,
    stripeTimeoutSeconds: read('QUITTANCE_STRIPE_TIMEOUT_SECONDS', 'seconds, above 0 and at most 60', timeout) ?? 10,
    mail: smtpUrl && from ? { smtpUrl, from } : undefined,
    provider:
      issuer && clientId
        ? { issuer, clientId, clientSecret, name: providerName ?? new URL(issuer).hostname }
        : undefined,
    secretKeys: {
      current: read('QUITTANCE_SECRET_KEY', A_SECRET_KEY, parseSecretKey),
      spare: readList('QUITTANCE_SPARE_SECRET_KEYS', `keys, each ${A_SECRET_KEY}`, parseSecretKey) ?? [],
      file: databaseUrl ? undefined : resolve(dataDirectory ?? defaultDataDirectory(), 'secret.key'),
    },
  };
}

function matching(pattern: RegExp): Parser<string> {
  return (text) => (pattern.test(text) ? text : undefined);
}

export function parseSecretKey(text: string): Buffer | undefined {
  const key = Buffer.from(text, 'base64');
  // Decoding skips what is not base64.
  return /^[\w+/-]+=?$/.test(text) && key.length === KEY_BYTES ? key : undefined;
}

function logLevel(text: string): string | undefined {
  return [...Object.keys(levels.values), 'silent'].find((level) => level === text.toLowerCase());
}

function port(text: string): number | undefined {
  return /^\d+$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined;
}

function seconds(text: string): number | undefined {
  return /^\d{1,8}(\.\d+)?$/.test(text) ? Number(text) : undefined;
}

function timeout(text: string): number | undefined {
  const value = seconds(text);
  return value && value <= 60 ? value : undefined;
}

function flag(text: string): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  return /^(false|no|off|0)$/i.test(text) ? false : undefined;
}

function baseUrl(text: string): string | undefined {
  return /^https?:\/\/[^?#@]+$/i.test(text) && URL.canParse(text) ? new URL(text).href.replace(/\/+$/, '') : undefined;
}

/** As it is written, since a last slash is part of an issuer's name. */
function issuerUrl(text: string): string | undefined {
  if (!baseUrl(text)) return undefined;
  const { href, protocol, hostname } = new URL(text);
  return protocol === 'https:' || /^(localhost|127\.[\d.]+|\[::1])$/.test(hostname) ? href : undefined;
}

function fileUrl(text: string): string | undefined {
  return /^https?:\/\/[^/@]+(\/|$)/i.test(text) && URL.canParse(text) ? text : undefined;
}

function origin(text: string): string | undefined {
  const url = baseUrl(text);
  return url && url === new URL(url).origin && !url.includes('*') ? url : undefined;
}

/** Always in CIDR notation: a bare address is a range of one. */
function addressRange(text: string): string | undefined {
  const [, address = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const bits = { 4: 32, 6: 128 }[isIP(address)];
  return bits !== undefined && Number(length ?? bits) <= bits ? `${address}/${length ?? bits}` : undefined;
}
