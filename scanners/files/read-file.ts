import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { requireReadableSize } from './limits.ts';
import { decodeText } from './text.ts';

/** Size-capped, and never waits on a pipe or a device. Small files read several times faster without a promise. */
export function readBytes(file: string): Buffer {
  const handle = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(handle);
    if (!stats.isFile()) throw new UserError(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    requireReadableSize(stats.size);
    return readFileSync(handle);
  } finally {
    closeSync(handle);
  }
}

export function readTextFile(file: string): string {
  return decodeText(readBytes(file));
}

export function textOrNothing(file: string): string {
  try {
    return readTextFile(file).trim();
  } catch {
    return '';
  }
}
