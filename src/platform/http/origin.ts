import type { IncomingMessage } from 'node:http';
import { DeniedError } from '../graphql/errors';
import type { Settings } from '../values/settings';

// Short enough for a WebSocket's close frame.
const FOREIGN = "This did not come from the server's own page. Check the page's address against QUITTANCE_PUBLIC_URL.";

/** A browser adds its cookies to a request whichever page makes it, so one that relies on them must be our own. */
export function checkOrigin(request: IncomingMessage, { publicUrl }: Settings): void {
  if (!isFromOwnPage(request, publicUrl)) throw new DeniedError('FORBIDDEN', FOREIGN);
}

function isFromOwnPage({ method, headers }: IncomingMessage, publicUrl: string | undefined): boolean {
  const { origin, 'sec-fetch-site': site } = headers;
  if (site === 'cross-site' || site === 'same-site') return false;
  // Browsers leave it out only of a GET that changes nothing and that no other site's page can read.
  if (origin === undefined) return (method === 'GET' || method === 'HEAD') && !headers.upgrade;
  if (publicUrl && origin === new URL(publicUrl).origin) return true;
  // The dashboard may have an address besides the public one, but no less safe a one.
  if (publicUrl?.startsWith('https:') && !origin.startsWith('https:')) return false;
  if (site === 'same-origin') return true;
  // No other site's page can set X-Forwarded-Host on a request with cookies, so any proxy's will do.
  const host = headers['x-forwarded-host']?.toString().split(',')[0] ?? headers.host;
  return host !== undefined && [`http://${host}`, `https://${host}`].includes(origin);
}
