import { Command } from 'commander';
import { describeNewTenant } from '../banner';
import { withDatabase } from '../database-access';
import { createDemoBooks } from '../demo/demo-books';

export function demoCommand(): Command {
  return new Command('demo')
    .description('create a separate tenant with six months of fictional books, and print its admin key')
    .option('--json', 'print {"tenantId", "apiKey"}')
    .action(async ({ json }: { json?: boolean }) => {
      const created = await withDatabase(createDemoBooks);
      console.log(json ? JSON.stringify(created) : describeNewTenant(created));
    });
}
