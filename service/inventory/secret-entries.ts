import type { LiveEndpoint } from '../../model/endpoint.ts';
import { keychainGet, keychainSet } from '../../scanners/secrets/keychain.ts';
import type { Context } from '../context.ts';

/** Typed entries that hold a secret live in the OS keychain. Without one, they last while the register is open. */
const whileOpen = new WeakMap<Context['store'], Map<string, LiveEndpoint>>();

export async function rememberEntry({ store }: Context, key: string, live: LiveEndpoint): Promise<void> {
  whileOpen.set(store, (whileOpen.get(store) ?? new Map()).set(key, live));
  // An audit that then cannot find the entry says so, and says what to do.
  await keychainSet(key, JSON.stringify(live)).catch(() => {});
}

export async function recallEntry({ store }: Context, key: string): Promise<LiveEndpoint | undefined> {
  const remembered = whileOpen.get(store)?.get(key);
  if (remembered) return remembered;
  const kept = await keychainGet(key).catch(() => undefined);
  return kept ? JSON.parse(kept) : undefined;
}
