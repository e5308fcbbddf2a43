import type { AsyncEntry } from '@napi-rs/keyring';
import { messageOf, UserError } from '../../model/errors.ts';
import { productName } from '../../model/product.ts';

async function withEntry<Result>(name: string, use: (entry: AsyncEntry) => Promise<Result>): Promise<Result> {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    return await use(new AsyncEntry(productName, name));
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new UserError(`The keychain cannot be used (${cause}): unlock it, or give the credential as \${env:NAME}.`);
  }
}

export async function keychainGet(name: string): Promise<string | undefined> {
  return (await withEntry(name, (entry) => entry.getPassword())) ?? undefined;
}

export function keychainSet(name: string, secret: string): Promise<void> {
  return withEntry(name, (entry) => entry.setPassword(secret));
}

/** False where there was nothing under that name. */
export function keychainDelete(name: string): Promise<boolean> {
  return withEntry(name, (entry) => entry.deleteCredential());
}
