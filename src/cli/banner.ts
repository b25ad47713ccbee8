import type { CreatedTenant } from '../ledger/create-tenant';

export function banner(url: string, databaseDescription: string, firstTenant: CreatedTenant | undefined): string {
  return [
    '',
    `Quittance is ready at ${url}`,
    '',
    `  GraphiQL  ${url}/graphiql`,
    `  API       ${url}/graphql`,
    `  Database  ${databaseDescription}`,
    '',
    ...(firstTenant ? [describeNewTenant(firstTenant), '', 'Open GraphiQL and paste the key at the top.', ''] : []),
  ].join('\n');
}

export function describeNewTenant({ tenantId, apiKey }: CreatedTenant): string {
  return [`Created tenant ${tenantId}. Save its admin key, which is shown only this once:`, '', `  ${apiKey}`].join(
    '\n',
  );
}
