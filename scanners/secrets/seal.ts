import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { keychainGet, keychainSet } from './keychain.ts';

/** Tokens outgrow what the Windows keychain takes, so it holds one key and they are encrypted with that. */

/** No `${keychain:NAME}` can spell this name. */
const keyName = '#sealing-key';
const cipherName = 'aes-256-gcm';

/** Made on first use. */
export async function sealingKey(): Promise<string> {
  let key = await keychainGet(keyName);
  if (!key) {
    key = randomBytes(32).toString('base64');
    await keychainSet(keyName, key);
  }
  return key;
}

/** The result opens only under the same `owner`, so it cannot be moved to another issuer or endpoint. */
export async function seal(secret: string, owner: string): Promise<string> {
  const key = await sealingKey();
  const nonce = randomBytes(12);
  const cipher = createCipheriv(cipherName, Buffer.from(key, 'base64'), nonce).setAAD(Buffer.from(owner));
  const body = Buffer.concat([cipher.update(secret), cipher.final()]);
  return [nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64')).join('.');
}

/** Undefined where the key is gone, or the text is not this owner's. */
export async function unseal(sealed: string, owner: string): Promise<string | undefined> {
  const key = Buffer.from((await keychainGet(keyName)) ?? '', 'base64');
  const [nonce, tag, body] = sealed.split('.').map((part) => Buffer.from(part, 'base64')) as [Buffer, Buffer, Buffer];
  try {
    const decipher = createDecipheriv(cipherName, key, nonce, { authTagLength: 16 })
      .setAAD(Buffer.from(owner))
      .setAuthTag(tag);
    return Buffer.concat([decipher.update(body), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
