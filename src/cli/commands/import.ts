import { Command } from 'commander';
import '../../features';
import { movingInCommands } from '../import/moving-in';

export const importCommand = new Command('import').description("bring a file into a tenant's books");
for (const command of movingInCommands) importCommand.addCommand(command);
