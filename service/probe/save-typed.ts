import type { NetworkAccess } from '../../model/access.ts';
import type { Context } from '../context.ts';
import { type ProbeToSave, saveProbes } from '../inventory/save-probes.ts';
import { rememberNetwork } from './access-file.ts';

/** Saves what was probed by hand, and remembers the certificates that it took, for the next audit. */
export async function saveTyped(
  ctx: Context,
  typed: readonly ProbeToSave[],
  network?: NetworkAccess,
): Promise<string[]> {
  // A mistyped address is reported by the probe, and is no endpoint to keep.
  const probes = typed.filter(
    ({ live }) =>
      'command' in live || live.url.includes('${') || (/^https?:\/\//i.test(live.url) && URL.canParse(live.url)),
  );
  const ids = probes.length > 0 ? await saveProbes(ctx, probes) : [];
  const origins = probes.flatMap(({ live }) =>
    'url' in live && URL.canParse(live.url) ? new URL(live.url).origin : [],
  );
  await rememberNetwork(origins, network);
  return ids;
}
