import type { Command } from 'commander';
import { lazily, repeatable } from '../action.ts';

export function addInventoryCommands(program: Command): void {
  program
    .command('scan')
    .description('add sources and scan them; with none, rescan all')
    .argument('[sources...]', 'folders and git URLs')
    .option('--home <folder>', "a home folder with host applications' configs", repeatable)
    .option('--this-machine', 'the host applications on this machine')
    .option('--ssh <host>', 'those on another machine, through your own ssh', repeatable)
    .option('--image <file>', 'a saved container image, a jar or a Go binary', repeatable)
    .option('--snapshot <file>', 'write what was found to this file for "import", and open no register')
    .addHelpText(
      'after',
      '\nExamples:\n  mcp-estate scan ~/checkouts --this-machine\n  mcp-estate scan . --snapshot payments.json',
    )
    .action(lazily(() => import('../actions/scan.ts')));
  program
    .command('import')
    .description('read an estate file, spreadsheet, snapshot, SBOM or traffic log')
    .argument('<files...>', 'the files, or a folder of them')
    .option('--server <name>', 'for a traffic log: the server that it is of')
    .option('--field <ours=theirs>', 'for a log or spreadsheet: its own name for a field', repeatable)
    .addHelpText('after', '\nExample:\n  mcp-estate import estate.yaml && mcp-estate audit')
    .action(lazily(() => import('../actions/import.ts')));
  program
    .command('approve')
    .description('list the discovered targets that wait for your approval, or approve some')
    .argument('[targets...]', 'ids from the list, names or URLs')
    .option('--domain <name>', 'every URL now waiting on this domain, unless it names a variable', repeatable)
    .option('--all', 'everything that is waiting, commands included')
    .addHelpText(
      'after',
      '\nAn audit runs approved commands on this machine, and connects to approved URLs.\n\nExample:\n  mcp-estate approve --domain example.com',
    )
    .action(lazily(() => import('../actions/approve.ts')));
  program
    .command('audit')
    .description('scan every source, probe every approved endpoint, and print what changed')
    .action(lazily(() => import('../actions/audit.ts')));
  program
    .command('register')
    .description('list the register')
    .argument('[name]', 'show one component in full')
    .action(lazily(() => import('../actions/register.ts')));
}
