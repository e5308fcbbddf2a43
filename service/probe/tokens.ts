import { UserError } from '../../model/errors.ts';
import type { Reach } from './reach.ts';

export async function accessToken(_reached: Reach, _signal: AbortSignal): Promise<string> {
  throw new UserError('The sign-in has ended: sign in again.');
}
