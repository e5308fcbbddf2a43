import type { Command } from 'commander';
import { lazily, repeatable } from '../action.ts';

export function addVerifyCommands(program: Command): void {
  program
    .command('verify')
    .description("run the scenarios of a test plan on a server's own tools")
    .argument('[plan...]', 'the plan, a YAML file')
    .option('--dry-run', 'list every call that it would make, and contact nothing')
    .option('--confirm <server>', 'run without asking, if the plan is for this server')
    .option('--non-production', 'once confirmed, never ask again for this server on this machine')
    .option('--timeline', 'also print who sent what')
    .option('--draft [server]', 'print a plan to start from, for a URL, a name in the register or a command after --')
    .option('--header <line>', 'for --draft: a header that the server needs, as "Name: value"', repeatable)
    .option('--example [fault]', "run the worked example's plan, or its twin's with the fault for this check id")
    .option('--schema', "print the plan's JSON Schema, for editors")
    .addHelpText(
      'after',
      '\nA plan runs real tools, and only those that it names.\n\nExamples:\n  mcp-estate verify --example auth.handle-binding\n  mcp-estate verify --draft https://quotes.staging.example.com/mcp > plan.yaml\n  mcp-estate verify plan.yaml --dry-run\n  mcp-estate verify plan.yaml --confirm quotes@staging',
    )
    .action(lazily(() => import('../actions/verify.ts')));
}
