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
let notice: string | undefined;

/** A host starts a stdio tap unwatched, so a wrong name must not cost the record. */
function filingIn(open: Context): Filing {
  const estate = open.result();
  try {
    return filingOfTap(estate, live, server);
  } catch (error) {
    notice = `${messageOf(error)} The calls are filed under the server's command or address.`;
    return filingOfTap(estate, live);
  }
}

function openRegister(): Context {
  const opened = new OpenRegister({ register });
  // A tap only appends, so cached pages would be memory that grows with its calls and is never read.
  opened.store.db.pragma('cache_size = -512');
  return opened;
}

function write({ id, body, blocks }: TapFlush): number | null {
  ctx ??= openRegister();
  filing ??= filingIn(ctx);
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
    parentPort?.postMessage({ id: write(flush), error: null, notice } satisfies TapWritten);
  } catch (error) {
    parentPort?.postMessage({ id: flush.id, error: messageOf(error) } satisfies TapWritten);
  }
});
