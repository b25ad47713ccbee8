import type { Context } from '../../../platform/graphql/context';
import { linkSecrets, openLinkSecret } from '../../tenants/link-secret';
import { PDF_ENDING, signedLink, STAND_IN_SECRET } from '../links';

export const LINK = 'A signed link that opens without an API key, for an hour or until the key that asked for it ends.';

export async function linkTo(
  documentId: string,
  { principal: { tenantId, id: principalId }, reader, services }: Context,
  { isOriginal = false, ending = PDF_ENDING } = {},
): Promise<string> {
  const target = { tenantId, documentId, ending, isOriginal, principalId };
  const secret = openLinkSecret(services.keyring, tenantId, await reader.load(linkSecrets, tenantId));
  return signedLink(services.publicUrl, secret ?? STAND_IN_SECRET, target, services.clock());
}
