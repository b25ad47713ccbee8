import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { readCookie, SESSION_COOKIE, setCookie } from '../../../../platform/http/cookies';
import type { Services } from '../../../../platform/services';
import { authRoute, textsIn, withinShare } from '../../api/auth-route';
import { AuthError } from '../../auth-error';
import { changeName } from '../../change-name';
import { type Allowance, countGuess, networkOf, takeGuess } from '../../guesses';
import type { SignedIn } from '../../sessions/start-session';
import { findUsersByEmail, finishSignIn } from '../../sign-in';
import { submitAs } from '../../submit-as';
import { findProof, forgetProof, keepProof, PROOF_MINUTES, proofIn } from '../proofs';
import { Provider } from '../provider';

const CALLBACK_PATH = '/auth/openid/callback';
const ATTEMPT_COOKIE = 'quittance_provider_attempt';
const PROOF_COOKIE = 'quittance_provider_proof';
const ATTEMPT_MINUTES = 30;

/** For one network. Each may make the server call the provider. */
const PROVIDER_STEPS: Allowance = { atOnce: 300, everySeconds: 1 };

/** The dashboard has words for each. */
type Problem = 'PROVIDER_UNAVAILABLE' | 'EXPIRED' | 'REFUSED' | 'EMAIL_NOT_VERIFIED' | 'NOT_INVITED' | 'TOO_MANY';

export function registerProviderRoutes(app: FastifyInstance, services: Services): void {
  const { provider: settings } = services.settings;
  if (!settings) return;
  const provider = new Provider(settings);

  /** A browser is led through these, so each ends in a redirect. */
  function step(
    path: string,
    take: (services: Services, provider: Provider, reply: FastifyReply) => Promise<string>,
  ): void {
    app.get(path, { exposeHeadRoute: false }, async (request, reply) => {
      const url = await withinShare(request, async () => {
        const refusal = await takeGuess(services, holderOf(request), PROVIDER_STEPS);
        return refusal ? backWith(services, 'TOO_MANY') : take(services, provider, reply);
      });
      return reply.header('cache-control', 'no-store').redirect(url, 303);
    });
  }

  step('/auth/openid/start', setOut);
  step(CALLBACK_PATH, comeBack);
  authRoute(app, services, 'openid/finish', (request, reply) => finish(services, request, reply));
}

async function setOut(services: Services, provider: Provider, reply: FastifyReply): Promise<string> {
  const begun = await provider.begin(services.publicUrl + CALLBACK_PATH).catch(logFailure(reply));
  if (!begun) return backWith(services, 'PROVIDER_UNAVAILABLE');
  const { state, nonce, verifier } = begun.attempt;
  // Lax, because it must come back with a navigation from the provider's site.
  const options = { maxAge: ATTEMPT_MINUTES * 60, sameSite: 'lax' } as const;
  setCookie(reply, ATTEMPT_COOKIE, [state, nonce, verifier].join('.'), services.settings, options);
  return begun.url;
}

/** It starts no session, since another site sent the browser here. Our own page asks for that next. */
async function comeBack(services: Services, provider: Provider, reply: FastifyReply): Promise<string> {
  const { settings, publicUrl } = services;
  const url = new URL(publicUrl + CALLBACK_PATH);
  url.search = new URL(reply.request.url, url).search;
  const [state, nonce, verifier] = readCookie(reply.request.raw, ATTEMPT_COOKIE, settings)?.split('.') ?? [];
  if (!state || !nonce || !verifier || url.searchParams.get('state') !== state) return backWith(services, 'EXPIRED');
  setCookie(reply, ATTEMPT_COOKIE, '', settings, { maxAge: 0 });

  const claims = await provider.claimsFor(url, { state, nonce, verifier }).catch(logFailure(reply));
  if (!claims) return backWith(services, 'REFUSED');
  const proof = proofIn(claims);
  if (!proof) return backWith(services, 'EMAIL_NOT_VERIFIED');
  if ((await findUsersByEmail(services, proof.email)).length === 0) return backWith(services, 'NOT_INVITED');

  setCookie(reply, PROOF_COOKIE, await keepProof(services, proof), settings, { maxAge: PROOF_MINUTES * 60 });
  // Or the page would open as whoever used this browser before.
  setCookie(reply, SESSION_COOKIE, '', settings, { maxAge: 0 });
  return `${publicUrl}/?sign-in=continue`;
}

async function finish(services: Services, request: FastifyRequest, reply: FastifyReply): Promise<SignedIn> {
  const answers = textsIn(request, [], ['tenantId', 'code']);
  await countGuess(services, holderOf(request), PROVIDER_STEPS);
  const secret = readCookie(request.raw, PROOF_COOKIE, services.settings) ?? '';
  const proof = await findProof(services, secret);
  if (!proof) throw new AuthError('UNAUTHENTICATED', 'That took too long, or began in another browser. Try again.');
  const users = await findUsersByEmail(services, proof.email);
  const chosen = users.filter(({ tenantId }) => tenantId === (answers.tenantId ?? tenantId));
  if (chosen.length === 0) throw new AuthError('UNAUTHENTICATED', 'That firm has not invited your address.');

  const signedIn = await finishSignIn(services, reply, chosen, answers);
  await forgetProof(services, secret);
  setCookie(reply, PROOF_COOKIE, '', services.settings, { maxAge: 0 });
  const [user] = chosen;
  if (!user || user.name !== null || !proof.name) return signedIn;
  await submitAs(services, user, changeName, { userId: user.id, name: proof.name });
  return { ...signedIn, user: { ...signedIn.user, name: proof.name } };
}

function holderOf({ ip }: FastifyRequest): string {
  return `provider from ${networkOf(ip)}`;
}

function backWith({ publicUrl }: Services, problem: Problem): string {
  return `${publicUrl}/?sign-in-error=${problem}`;
}

/** Only words and codes: the rest of the library's error may hold tokens. */
function logFailure({ log }: FastifyReply): (error: unknown) => undefined {
  return (thrown) => {
    const { message, cause, error } = thrown as Error & { error?: string };
    const reason = [message, (cause as Error | undefined)?.message, error].filter(Boolean).join(': ');
    log.warn({ reason }, 'the OpenID provider signed nobody in');
    return undefined;
  };
}
