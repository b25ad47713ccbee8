import * as client from 'openid-client';
import { present } from '../../../platform/values/collections';
import type { ProviderSettings } from '../../../platform/values/settings';

const PROVIDER_TIMEOUT_SECONDS = 10;
const REDISCOVER_AFTER_MS = 600_000;

/** What ties the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

export type Claims = Partial<Record<'email' | 'email_verified' | 'name', unknown>>;

/** The operator's OpenID Connect provider, asked by the authorization code flow. */
export class Provider {
  private discovered?: { until: number; configuration: Promise<client.Configuration> };

  constructor(private readonly settings: ProviderSettings) {}

  async begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }> {
    const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
    const url = client.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: redirectUri,
      scope: 'openid email profile',
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, attempt: { state, nonce, verifier } };
  }

  /** Trades the code in the URL that the browser came back to for what the provider says of its person. */
  async claimsFor(callbackUrl: URL, { state, nonce, verifier }: Attempt): Promise<Claims> {
    const configuration = await this.configuration();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await client.authorizationCodeGrant(configuration, callbackUrl, checks);
    const claims = present(tokens.claims());
    // Either may hold the address. It is never paired with the other's word on whether it is verified.
    const isWhole = claims.email !== undefined && claims.email_verified !== undefined;
    if (isWhole || !configuration.serverMetadata().userinfo_endpoint) return claims as Claims;
    return client.fetchUserInfo(configuration, tokens.access_token, claims.sub);
  }

  /** Not asked for at the start, so that passwords and keys work while the provider is down. */
  private configuration(): Promise<client.Configuration> {
    if (!this.discovered || this.discovered.until < performance.now()) {
      const configuration = discover(this.settings);
      this.discovered = { until: performance.now() + REDISCOVER_AFTER_MS, configuration };
      configuration.catch(() => (this.discovered = undefined));
    }
    return this.discovered.configuration;
  }
}

function discover({ issuer, clientId, clientSecret }: ProviderSettings): Promise<client.Configuration> {
  const execute = [client.enableNonRepudiationChecks];
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- It is marked only to stand out. Settings allow http on loopback alone.
  if (issuer.startsWith('http:')) execute.push(client.allowInsecureRequests);
  const options = { execute, timeout: PROVIDER_TIMEOUT_SECONDS };
  return client.discovery(new URL(issuer), clientId, undefined, authenticationWith(clientSecret), options);
}

/** In the body where the provider takes it there, since providers disagree on how the header is encoded. */
function authenticationWith(secret: string | undefined): client.ClientAuth {
  if (!secret) return client.None();
  return (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (takesBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
}
