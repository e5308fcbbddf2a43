import { UserError } from '../../model/errors.ts';
import { keychainDelete, keychainSet } from '../../scanners/secrets/keychain.ts';
import { changeAccess, readAccess, signInKey } from './access-file.ts';
import { parseEndpointUrl } from './reach.ts';

export interface AccessEntry {
  address: string;
  kind: 'person' | 'client credentials' | 'network';
  detail: string;
}

function checkName(name: string): void {
  if (!/^(?:input:)?[A-Za-z_][\w.-]{0,99}$/.test(name)) {
    throw new UserError('A credential name starts with a letter, and holds only letters, digits, ".", "-" and "_".');
  }
}

/** Gives the reference by which a header or an estate file names it. */
export async function keepCredential(name: string, secret: string): Promise<string> {
  checkName(name);
  if (!secret.trim()) throw new UserError('The credential is empty, so nothing was kept.');
  await keychainSet(name, secret.trim());
  return `\${keychain:${name}}`;
}

export async function removeCredential(name: string): Promise<void> {
  checkName(name);
  if (!(await keychainDelete(name))) throw new UserError(`No credential is kept under the name ${name}.`);
}

/** The sign-ins and network settings that are remembered. It shows no secret. */
export function listAccess(): AccessEntry[] {
  const { signIns, networks } = readAccess();
  return [
    ...Object.entries(signIns).map(
      ([address, { issuer, sealedTokens }]): AccessEntry => ({
        address,
        kind: sealedTokens ? 'person' : 'client credentials',
        detail: issuer,
      }),
    ),
    ...Object.entries(networks).map(
      ([address, network]): AccessEntry => ({
        address,
        kind: 'network',
        detail: Object.entries(network)
          .map(([name, value]) => `${name}: ${value}`)
          .join('; '),
      }),
    ),
  ];
}

/** An endpoint's address forgets its sign-in; an origin forgets its network settings too. */
export async function forgetAccess(address: string): Promise<void> {
  const key = signInKey(parseEndpointUrl(address));
  const { signIns, networks } = readAccess();
  if (!signIns[key] && !networks[key]) throw new UserError('Nothing is remembered for that address.');
  await changeAccess((access) => {
    delete access.signIns[key];
    delete access.networks[key];
  });
  const [, ownSecret] = /^\$\{keychain:(client-secret-[\da-f]{8})\}$/.exec(signIns[key]?.clientSecret ?? '') ?? [];
  if (ownSecret) await keychainDelete(ownSecret);
}
