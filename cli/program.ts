import { Command } from 'commander';
import { productName, productVersion } from '../model/product.ts';
import { addAppCommands } from './commands/app.ts';
import { addClientCommands } from './commands/client.ts';
import { addInventoryCommands } from './commands/inventory.ts';
import { addMigrationCommands } from './commands/migration.ts';
import { addProbeCommands } from './commands/probe.ts';
import { addReportCommands } from './commands/report.ts';
import { addTrafficCommands } from './commands/traffic.ts';
import { addVerifyCommands } from './commands/verify.ts';

export function createProgram(): Command {
  const program = new Command(productName)
    .description('Finds, tests and migrates MCP clients and servers. With no command, opens the app.')
    .version(productVersion)
    .option('--register <file>', 'the register to use (default: MCP_ESTATE_REGISTER, else one in your data folder)')
    .option('--json', 'print the result as one JSON document')
    .configureHelp({ showGlobalOptions: true })
    // The value of a mistyped option may be a credential.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=']*)=.*'/s, "$1'")) })
    .exitOverride()
    .addHelpText('after', '\nExit codes: 0 done, 1 a check failed or a gate is closed, 2 could not run.');
  addAppCommands(program);
  addInventoryCommands(program);
  addProbeCommands(program);
  addMigrationCommands(program);
  addVerifyCommands(program);
  addClientCommands(program);
  addTrafficCommands(program);
  addReportCommands(program);
  return program;
}
