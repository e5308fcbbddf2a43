import { type Command, InvalidArgumentError } from 'commander';
import { lazily } from '../action.ts';

export function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}

export function addAppCommands(program: Command): void {
  program
    .command('open')
    .description('open the desktop window, or the browser where Electron cannot be had (the default)')
    .option('--browser', 'use the browser even where there is Electron')
    .action(lazily(() => import('../actions/open.ts')));
  program
    .command('serve')
    .description('serve the dashboard on 127.0.0.1, and print its address')
    .option('--port <number>', 'the port (default: any free one)', portNumber)
    .addHelpText('after', '\nThe address holds a secret that is new at each start. Whoever has it can act as you.')
    .action(lazily(() => import('../actions/serve.ts')));
  program
    .command('demo')
    .description('start a sample estate, audit it into a register of its own, and open it')
    .option('--browser', 'use the browser even where there is Electron')
    .option('--no-open', 'only serve it and print its address')
    .option('--port <number>', 'serve it on this port, to the browser', portNumber)
    .action(lazily(() => import('../actions/demo.ts')));
}
