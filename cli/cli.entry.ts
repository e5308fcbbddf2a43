#!/usr/bin/env node
import { CommanderError } from 'commander';
import { codeOf, messageOf } from '../model/errors.ts';
import { createProgram } from './program.ts';

async function fail(error: unknown): Promise<void> {
  const { printLines } = await import('./output.ts');
  const cancelled = error instanceof Error && error.name === 'AbortError';
  printLines([cancelled ? 'Cancelled.' : messageOf(error)], process.stderr);
  process.exitCode = 2;
}

// A reader such as `head` may close the pipe early. That is no failure, and must not change the exit code.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') void fail(error);
});

// Commander's own default command would swallow a mistyped one, and with it the hint at the right name.
const words = process.argv.slice(2);
const namesNoCommand = words.every(
  (word, at) => word.startsWith('--register') || word === '--browser' || words[at - 1] === '--register',
);

createProgram()
  .parseAsync(namesNoCommand ? ['open', ...words] : words, { from: 'user' })
  .catch(async (error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else await fail(error);
  });
