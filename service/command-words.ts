import { split } from 'shlex';
import { UserError } from '../model/errors.ts';

/** Splits a typed command line as a shell would, and expands nothing. */
export function commandWords(line: string): string[] {
  try {
    // On Windows a backslash separates folders, and escapes nothing.
    return split(process.platform === 'win32' ? line.replaceAll('\\', '\\\\') : line);
  } catch {
    throw new UserError('The command has a quote that is not closed.');
  }
}
