import type { Command } from 'commander';
import { lazily, repeatable } from '../action.ts';

export function addClientCommands(program: Command): void {
  program
    .command('test-client')
    .description('run a real client against staged servers, or pass it through to a real one')
    .usage('[options] -- <command...>')
    .argument('[command...]', 'runs the client; {url} becomes the server’s address, or {stdio} its command')
    .option('--client <name>', 'the client in the register (default: the name that it gives itself)')
    .option('--against <server>', 'pass it through to this server, by name or URL, and record the pairing')
    .option('--allow-tool <name>', 'with --against, let calls to this tool through', repeatable)
    .option('--allow-tools', 'with --against, let every tool call through')
    .option('--timeout <seconds>', 'how long the client may stay silent (default: 20)')
    .option('--one-at-a-time', 'for a client that cannot run twice at once')
    .option('--all', 'list the checks that passed too')
    .option('--wire', 'with --json, include the exchanges')
    .addHelpText(
      'after',
      `
The command is run once for each staged case, up to 24 times.
Exits with 1 where a check failed or the pairing breaks, else with 2 where the client could not be judged.

Examples:
  mcp-estate test-client -- python agent.py --server {url}
  mcp-estate test-client --client desk-agent --against quotes -- node agent.js {url}`,
    )
    .action(lazily(() => import('../actions/test-client.ts')));
}
