import type { FirstTenant } from '../features/tenants/create-first-tenant';
import type { CreatedTenant } from '../features/tenants/create-tenant';
import { PLACEHOLDER_NAME } from '../platform/values/placeholder-name';

export function describeFirstTenant({ tenantId, apiKey }: FirstTenant): string {
  const naming = `Its invoices are from "${PLACEHOLDER_NAME}" until you name it, in the dashboard or with updateTenant.`;
  if (apiKey) {
    return `${describeNewTenant({ tenantId, apiKey })}\n\nPaste the key into the dashboard or GraphiQL.\n${naming}`;
  }
  return [
    `Created tenant ${tenantId}. No key or link is written to a log. To make a key, run:`,
    `  quittance tenant admin-key --tenant ${tenantId}`,
    'For a link that makes you its first admin in the dashboard, run:',
    `  quittance user invite --tenant ${tenantId} --email <your address>`,
    naming,
  ].join('\n\n');
}

export function describeSetUp(url: string): string {
  return `To set up your firm and sign in as its first admin, open this link. It works once, for a day:\n\n  ${url}`;
}

export function describeNewTenant({ tenantId, apiKey }: CreatedTenant): string {
  return `Created tenant ${tenantId}. Save its admin key, which is shown only this once:\n\n  ${apiKey}`;
}
