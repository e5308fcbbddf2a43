import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { startHttpTap } from '../../scanners/tap/http-tap.ts';
import { runStdioTap } from '../../scanners/tap/stdio-tap.ts';
import { TapRecorder, type TapState } from './tap-recorder.ts';

interface Recorded {
  register: string | undefined;
  server?: string;
  signal: AbortSignal;
  onGap?(gap: string): void;
}

export interface HttpTapInput extends Recorded {
  url: string;
  host?: string;
  port?: number;
  allowHosts?: string[];
  onListening(url: string, state: () => TapState): void;
}

/** Forwards and records until it is stopped. */
export async function tapHttp(input: HttpTapInput): Promise<TapState> {
  const { register, server, url, host, port, allowHosts, signal } = input;
  const recorder = new TapRecorder({ register, server, live: { url } }, input.onGap);
  const { onCall, onGap } = recorder;
  const tap = await startHttpTap({ url, host, port, allowHosts, onCall, onGap }).catch(abandon(recorder));
  input.onListening(tap.url, () => recorder.state());
  if (!signal.aborted) await once(signal, 'abort');
  await tap.close();
  return recorder.close();
}

/** Forwards and records until the server exits, and gives its exit code. */
export async function tapStdio(
  { register, server, signal, onGap: report }: Recorded,
  streams: { command: string[]; input: Readable; output: Writable },
): Promise<number> {
  const recorder = new TapRecorder({ register, server, live: { command: streams.command } }, report);
  const { onCall, onGap } = recorder;
  const code = await runStdioTap({ ...streams, signal, onCall, onGap }).catch(abandon(recorder));
  await recorder.close();
  return code;
}

function abandon(recorder: TapRecorder): (error: unknown) => Promise<never> {
  return async (error) => {
    await recorder.close(false);
    throw error;
  };
}
