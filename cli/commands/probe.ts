import type { Command } from 'commander';
import { lazily, repeatable } from '../action.ts';

function withNetworkOptions(command: Command): Command {
  return command
    .option('--ca <file>', 'also trust the certificate authorities in this PEM file')
    .option('--cert <file>', 'present this PEM client certificate')
    .option('--key <file>', 'its key, where that is in another file')
    .option('--allow-host <host>', 'let OAuth metadata lead to this private host, *.domain or CIDR range', repeatable);
}

export function addProbeCommands(program: Command): void {
  withNetworkOptions(program.command('probe'))
    .description('find what endpoints speak and what is wrong with them; runs no tool')
    .usage('[options] <url...> | [options] -- <command...>')
    .argument('[url...]', 'the endpoints; or give a stdio server after --')
    .option('--quick', 'find only the era; cannot see replicas that disagree, and opens no gate')
    .option('-H, --header <header>', '"Name: value"; may hold ${env:NAME} or ${keychain:NAME}', repeatable)
    .option('--save', 'put the endpoints and the result in the register')
    .option('--timeout <seconds>', 'how long to wait for one reply (default: 10, and 30 for a command to start)')
    .option('--read-resource', 'also read the first listed resource, to check its cache hints')
    .option('--oauth', 'the server uses OAuth, so missing metadata is a failure')
    .option('--all', 'list the checks that passed too')
    .option('--markdown', 'print the findings as Markdown, for a ticket')
    .option('--wire', 'with --json, include every exchange')
    .addHelpText(
      'after',
      `
Exits with 1 where a check failed, else with 2 where an endpoint could not be judged.

Examples:
  mcp-estate probe https://quotes.example.com/mcp -H 'Authorization: Bearer \${env:QUOTES_TOKEN}'
  mcp-estate probe -- node server.js`,
    )
    .action(lazily(() => import('../actions/probe.ts')));

  withNetworkOptions(program.command('sign-in'))
    .description('sign in to an endpoint with OAuth; probes, audits and test plans then use that')
    .argument('<url>', 'the endpoint')
    .option('--client-id <id>', 'a client that was registered beforehand, or the URL of its metadata document')
    .option('--client-secret <reference>', '${env:NAME} or ${keychain:NAME}; needs --issuer')
    .option('--issuer <url>', 'refuse any other authorization server')
    .option('--client-credentials', 'sign in as the client itself, with no browser and no keychain, for CI')
    .option('--scope <scopes>', 'separated by spaces (default: those the endpoint names)')
    .option('--port <number>', 'the port of the redirect address http://127.0.0.1:PORT/callback (default: any)')
    .option('--no-open', 'print the address instead of opening a browser')
    .addHelpText(
      'after',
      `
Examples:
  mcp-estate sign-in https://quotes.example.com/mcp
  mcp-estate sign-in https://quotes.example.com/mcp --client-credentials \\
    --issuer https://login.example.com --client-id audit --client-secret '\${env:AUDIT_SECRET}'`,
    )
    .action(lazily(() => import('../actions/sign-in.ts')));

  program
    .command('credentials')
    .description('list sign-ins and certificates, keep a credential in the keychain, or forget one')
    .option('--set <name>', 'keep what is typed or piped in, for use as ${keychain:NAME}')
    .option('--forget <name-or-url>', 'remove a credential, the sign-in of an endpoint, or the settings of an origin')
    .addHelpText('after', '\nExample:\n  mcp-estate credentials --set quotes-token')
    .action(lazily(() => import('../actions/credentials.ts')));
}
