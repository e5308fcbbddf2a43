import { readFileSync, statSync } from 'node:fs';
import { fileCause, UserError } from '../../model/errors.ts';
import { decodeText } from '../../scanners/files/text.ts';

/** The text of a file that the user named. */
export function readUserFile(file: string, mostMegabytes: number): string {
  let text: string;
  try {
    if (statSync(file).size > mostMegabytes * 2 ** 20) throw new Error(`it is larger than ${mostMegabytes} MB`);
    text = decodeText(readFileSync(file));
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${fileCause(error)}.`);
  }
  const undecodable = text.indexOf('\uFFFD');
  if (undecodable === -1) return text;
  const line = text.slice(0, undecodable).split('\n').length;
  throw new UserError(`${file}, line ${line}: it has bytes that are not UTF-8 or UTF-16, so save it as UTF-8.`);
}
