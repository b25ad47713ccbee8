import { Command } from 'commander';
import '../../features';
import { movingInCommands } from '../import/moving-in';
import { statementCommand } from '../import/statement';

export const importCommand = new Command('import').description("bring a file into a tenant's books");
for (const command of [statementCommand, ...movingInCommands]) importCommand.addCommand(command);
