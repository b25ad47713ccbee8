#!/usr/bin/env node
import './production-mode';
import { Command } from 'commander';
import '../features';
import { backupCommand, restoreCommand } from './commands/backup';
import { demoCommand } from './commands/demo';
import { exportCommand } from './commands/export';
import { importCommand } from './commands/import';
import { migrateCommand } from './commands/migrate';
import { outboundCommand } from './commands/outbound';
import { secretsCommand } from './commands/secrets';
import { serveCommand } from './commands/serve';
import { tenantCommand } from './commands/tenant';
import { userCommand } from './commands/user';
import { verifyCommand } from './commands/verify';
import { workerCommand } from './commands/worker';
import { describeFailure } from './failure';

new Command('quittance')
  .description('Invoicing and a double-entry ledger over GraphQL. Settings come from the environment.')
  .addCommand(serveCommand)
  .addCommand(workerCommand)
  .addCommand(migrateCommand)
  .addCommand(tenantCommand)
  .addCommand(userCommand)
  .addCommand(demoCommand)
  .addCommand(verifyCommand)
  .addCommand(importCommand)
  .addCommand(exportCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(outboundCommand)
  .addCommand(secretsCommand)
  .parseAsync()
  .catch((error: unknown) => {
    process.stderr.write(`quittance: ${describeFailure(error)}\n`, () => process.exit(1));
  });
