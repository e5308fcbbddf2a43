import { UserError } from '../model/errors.ts';

const longestTimeout = 3_600;

export function millisecondsOf(seconds: string | undefined): number | undefined {
  if (seconds === undefined) return undefined;
  if (!(Number(seconds) > 0 && Number(seconds) <= longestTimeout)) {
    throw new UserError(`--timeout takes a number of seconds above 0, up to ${longestTimeout}.`);
  }
  return Number(seconds) * 1000;
}
