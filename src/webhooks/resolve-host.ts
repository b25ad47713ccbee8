import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { setTimeout } from 'node:timers/promises';
import { getOrCreate } from '../values/collections';
import { addressIn, isAllowedAddress } from './addresses';

const REGISTRATION_WAIT_MS = 2_000;

const underWay = new Map<string, Promise<LookupAddress[]>>();

/** Look-ups share a few threads, so a slow name gets one of them however many requests wait for it. */
export function resolveHost(hostname: string): Promise<LookupAddress[]> {
  return getOrCreate(underWay, hostname, () =>
    lookup(hostname, { all: true }).finally(() => underWay.delete(hostname)),
  );
}

/** The check at registration. A name that does not resolve yet passes, since every connection is checked again. */
export async function leadsToRefusedAddress(
  text: string | null | undefined,
  allowCidrs: readonly string[],
): Promise<boolean> {
  const url = URL.parse(text ?? '');
  if (!url?.hostname) return false;
  const literal = addressIn(url);
  if (literal) return !isAllowedAddress(literal, allowCidrs);

  const found = await Promise.race([
    resolveHost(url.hostname).catch(() => []),
    setTimeout(REGISTRATION_WAIT_MS, [], { ref: false }),
  ]);
  return found.length > 0 && !found.some(({ address }) => isAllowedAddress(address, allowCidrs));
}
