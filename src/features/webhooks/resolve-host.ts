import type { LookupAddress } from 'node:dns';
import { lookup, Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { maxLength } from 'class-validator';
import { MAX_TEXT_LENGTH } from '../../platform/graphql/rules';
import { getOrCreate } from '../../platform/values/collections';
import { addressIn, isAllowedAddress } from './addresses';

const REGISTRATION_WAIT_MS = 2_000;

export const nameServers = new Resolver({ timeout: 2_000, tries: 2 });
const underWay = new Map<string, Promise<LookupAddress[]>>();

/**
 * The system's look-up runs on two threads for the whole process, so a tenant whose name server hangs could hold up
 * every other name, the database's too. It therefore gets only the names that the operator controls.
 */
export function resolveHost(name: string): Promise<LookupAddress[]> {
  // RFC 6761 keeps all of these for loopback.
  const hostname = /(^|\.)localhost\.?$/.test(name) ? 'localhost' : name;
  return getOrCreate(underWay, hostname, () =>
    isLocalName(hostname)
      .then((isLocal) => (isLocal ? lookup(hostname, { all: true }) : askNameServers(hostname)))
      .finally(() => underWay.delete(hostname)),
  );
}

async function isLocalName(hostname: string): Promise<boolean> {
  if (!hostname.includes('.')) return true;
  const hosts = await readFile('/etc/hosts', 'utf8').catch(() => '');
  return hosts.replace(/#.*/g, '').toLowerCase().split(/\s+/).includes(hostname);
}

async function askNameServers(hostname: string): Promise<LookupAddress[]> {
  const answers = await Promise.allSettled([nameServers.resolve4(hostname), nameServers.resolve6(hostname)]);
  const addresses = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  if (addresses.length === 0) throw new Error(`DNS gave no address for ${hostname}.`);
  return addresses.map((address) => ({ address, family: isIP(address) }));
}

/** The check at registration. A name that does not resolve yet passes, since every connection is checked again. */
export async function leadsToRefusedAddress(
  text: string | null | undefined,
  allowCidrs: readonly string[],
): Promise<boolean> {
  // The input has not been validated yet, and a long host name takes minutes to parse.
  const url = text && maxLength(text, MAX_TEXT_LENGTH) ? URL.parse(text) : null;
  if (!url?.hostname) return false;
  const literal = addressIn(url);
  if (literal) return !isAllowedAddress(literal, allowCidrs);

  const found = await Promise.race([
    resolveHost(url.hostname).catch(() => []),
    setTimeout(REGISTRATION_WAIT_MS, [], { ref: false }),
  ]);
  return found.length > 0 && !found.some(({ address }) => isAllowedAddress(address, allowCidrs));
}
