import { Command } from 'commander';
import { withKeyring } from '../database-access';
import { createDemoBooks } from '../demo/demo-books';
import { describeNewTenant } from '../new-tenant';

export const demoCommand = new Command('demo')
  .description('create a separate tenant with six months of fictional books, and print its admin key')
  .option('--json', 'print {"tenantId", "apiKey"}')
  .action(async ({ json }: { json?: boolean }) => {
    const created = await withKeyring(createDemoBooks);
    console.log(json ? JSON.stringify(created) : describeNewTenant(created));
  });
