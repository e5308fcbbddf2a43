import { redactUrl } from '../../scanners/secrets/redact.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import { tapHttp } from './tap.ts';
import type { TapState } from './tap-recorder.ts';

export interface RunningTap extends Omit<TapState, 'callers'> {
  /** The job to cancel in order to stop it. */
  id: string;
  target: string;
  url: string;
}

const taps = new Map<string, () => RunningTap>();

/** Starts a tap that runs until it is cancelled or the app closes. Resolves once it listens. */
export function startTap(ctx: Context, input: { url: string; port?: number; server?: string }): Promise<RunningTap> {
  const server = input.server ? findComponent(ctx.result(), input.server, 'server').id : undefined;
  const target = redactUrl(input.url);
  return new Promise((resolve, reject) => {
    const { id } = ctx.jobs.start(`Tap on ${target}`, ({ signal }) => {
      const onListening = (url: string, state: () => TapState): void => {
        const read = (): RunningTap => {
          const { calls, gaps } = state();
          return { id, target, url, calls, gaps };
        };
        taps.set(id, read);
        resolve(read());
      };
      return tapHttp({ ...input, server, register: ctx.store.file, signal, onListening })
        .catch(reject)
        .finally(() => taps.delete(id));
    });
  });
}

export function runningTaps(ctx: Context): RunningTap[] {
  return ctx.jobs.running().flatMap(({ id }) => taps.get(id)?.() ?? []);
}
