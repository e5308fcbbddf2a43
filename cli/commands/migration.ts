import type { Command } from 'commander';
import { lazily, repeatable } from '../action.ts';

export function addMigrationCommands(program: Command): void {
  program
    .command('matrix')
    .description('show whether each client works with each server it uses, today or after a change')
    .option('--drop-legacy <server>', 'suppose that this server serves only the modern revision', repeatable)
    .option('--upgrade <client>', 'suppose that this client speaks both eras', repeatable)
    .option('--modern-only <client>', 'suppose that this client speaks only the modern revision', repeatable)
    .option('--date <date>', 'suppose that every feature which may be removed by this date is removed')
    .option('--order', 'print an order of upgrades that breaks no pairing')
    .addHelpText(
      'after',
      `
Supposing changes nothing in the register. Where two components share a name, write name@environment.

Examples:
  mcp-estate matrix
  mcp-estate matrix --drop-legacy quotes --upgrade desk-agent`,
    )
    .action(lazily(() => import('../actions/matrix.ts')));

  program
    .command('deprecations')
    .description('list the deprecated and removed features in use, with their owners')
    .option('--owner <name>', 'only the items of this owner')
    .option('--unowned', 'only the items that nobody owns')
    .option('--overdue', 'only the items that are overdue')
    .addHelpText('after', '\nExample:\n  mcp-estate deprecations --owner "Market data"')
    .action(lazily(() => import('../actions/deprecations.ts')));

  program
    .command('gates')
    .description('show the rollout gates; exits with 1 while one is closed')
    .argument('[name]', 'a server or slice; without it, every gate')
    .option('--drop-legacy <server>', 'the separate gate for dropping legacy on this server', repeatable)
    .addHelpText('after', '\nExamples:\n  mcp-estate gates quotes@production\n  mcp-estate gates --drop-legacy quotes')
    .action(lazily(() => import('../actions/gates.ts')));
}
