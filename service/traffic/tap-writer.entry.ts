/** Writes a tap's records from a thread of its own, so that a slow or locked register never delays a call. */
import { parentPort, workerData } from 'node:worker_threads';
import { addRecording, sumEndpoint, updateRecording } from '../../db/traffic.ts';
import { addHopBlocks } from '../../db/traffic-hops.ts';
import { messageOf } from '../../model/errors.ts';
import { type Context, OpenRegister } from '../context.ts';
import { type Filing, filingOfTap } from './place-targets.ts';
import type { TapFlush, TapSubject, TapWritten } from './tap-recorder.ts';

const { register, live, server } = workerData as TapSubject;
let ctx: Context | undefined;
let filing: Filing | undefined;

function write({ id, body, blocks }: TapFlush): number | null {
  ctx ??= new OpenRegister({ register });
  filing ??= filingOfTap(ctx.result(), live, server);
  const { store, now } = ctx;
  const recording = { ...body, endpoint: filing.endpoint, url: filing.url };
  let written = id;
  ctx.write(() => {
    const at = now();
    if (written === null) written = addRecording(store.db, recording, at);
    else updateRecording(store.db, written, recording, at);
    addHopBlocks(store.db, written, blocks);
    sumEndpoint(store.db, recording.endpoint, at, true);
  });
  return written;
}

parentPort?.on('message', (flush: TapFlush | null) => {
  if (!flush) {
    void ctx?.close();
    parentPort?.close();
    return;
  }
  try {
    parentPort?.postMessage({ id: write(flush), error: null } satisfies TapWritten);
  } catch (error) {
    parentPort?.postMessage({ id: flush.id, error: messageOf(error) } satisfies TapWritten);
  }
});
