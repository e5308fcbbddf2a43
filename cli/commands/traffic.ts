import type { Command } from 'commander';
import { lazily, repeatable } from '../action.ts';

export function addTrafficCommands(program: Command): void {
  program
    .command('tap')
    .description('record real traffic on its way to a server: metadata only')
    .usage('[options] URL | -- COMMAND...')
    .argument('[target...]', "the server's URL, or its command after --")
    .option('--port <number>', 'the port to listen on (default: a free one)')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--allow-host <name>', 'also accept this name in Host and Origin; repeatable', repeatable)
    .option('--server <name>', 'the registered server to file the calls under')
    .addHelpText(
      'after',
      '\nExamples:\n  mcp-estate tap https://quotes.example.com/mcp --port 8300\n  mcp-estate tap --server notes -- node notes-server.js',
    )
    .action(lazily(() => import('../actions/tap.ts')));

  program
    .command('trace')
    .description('show one recorded request from host to downstream, and how it failed')
    .argument('<id>', 'a trace id or a traceparent')
    .addHelpText('after', '\nExample:\n  mcp-estate trace 4bf92f3577b34da6a3ce929d0e0e4736')
    .action(lazily(() => import('../actions/trace.ts')));
}
