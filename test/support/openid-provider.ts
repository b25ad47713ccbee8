import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import MemoryAdapter from 'oidc-provider/lib/adapters/memory_adapter.js';

const CLIENT = { client_id: 'books', client_secret: 'a secret: with & signs' };
const SIGN_IN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Email <input name="email"></label>
<button>Continue</button> <button name="cancel" value="yes">Cancel</button></form>`;

interface ProviderOptions {
  /** Further settings of oidc-provider. */
  configuration?: object;
  /** Further metadata of the client. */
  client?: object;
  claimsOf?: (email: string) => object;
}

/** oidc-provider on loopback. Its page believes any address, and it has verified all but unverified@example.com. */
export async function startProvider({
  configuration,
  client,
  claimsOf = (email) => ({ email, email_verified: email !== 'unverified@example.com' }),
}: ProviderOptions = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

  return {
    env: {
      QUITTANCE_OIDC_ISSUER: issuer,
      QUITTANCE_OIDC_CLIENT_ID: CLIENT.client_id,
      QUITTANCE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      QUITTANCE_OIDC_NAME: 'Example ID',
    },

    /** Registers the servers that it may send people back to. Until then it answers nothing. */
    allow(...serverUrls: string[]) {
      const provider = new Provider(issuer, {
        clients: [{ ...CLIENT, redirect_uris: serverUrls.map((url) => `${url}/auth/openid/callback`), ...client }],
        claims: { email: ['email', 'email_verified'], profile: ['name'] },
        findAccount: (_context: unknown, accountId: string) => ({
          accountId,
          claims: () => ({ sub: accountId, ...claimsOf(accountId) }),
        }),
        features: { devInteractions: { enabled: false } },
        pkce: { required: () => true },
        // Its default, which it warns of unless it is named.
        adapter: (model: string) => new MemoryAdapter(model),
        jwks: { keys: [key] },
        cookies: { keys: ['for tests'] },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
        ...configuration,
      });
      const answer = provider.callback();

      async function interact(request: IncomingMessage, response: ServerResponse) {
        if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(SIGN_IN_PAGE);
        const form = new URLSearchParams(await text(request));
        if (form.has('cancel')) return provider.interactionFinished(request, response, { error: 'access_denied' });
        const accountId = form.get('email');
        const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
        grant.addOIDCScope('openid email profile');
        const consent = { grantId: await grant.save() };
        return provider.interactionFinished(request, response, { login: { accountId }, consent });
      }

      server.removeAllListeners('request').on('request', (request: IncomingMessage, response: ServerResponse) => {
        void (request.url!.startsWith('/interaction/') ? interact : answer)(request, response);
      });
    },

    async close() {
      if (!server.listening) return;
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
