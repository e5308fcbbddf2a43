import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { forgetAccess, keepCredential, listAccess, removeCredential } from '../../service/probe/credentials.ts';
import type { Action } from '../action.ts';
import { printResult, table } from '../output.ts';

/** An argument would stay in the shell's history, so the secret is piped in, or typed without an echo. */
async function readSecret(): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  const silent = new Writable({ write: (_chunk, _encoding, done): void => done() });
  const prompt = createInterface({ input: process.stdin, output: silent, terminal: true });
  process.stderr.write('Credential (not shown): ');
  try {
    return await prompt.question('');
  } finally {
    prompt.close();
    process.stderr.write('\n');
  }
}

export const run: Action<{ set?: string; forget?: string }> = async ({ options }) => {
  const { set, forget } = options;
  if (set !== undefined) {
    const reference = await keepCredential(set, await readSecret());
    printResult(options, { reference }, () => [`Kept in the keychain. Use it as ${reference}.`]);
  } else if (forget !== undefined) {
    await (forget.includes('://') ? forgetAccess(forget) : removeCredential(forget));
    printResult(options, { forgotten: true }, () => ['Forgotten.']);
  } else {
    const access = listAccess();
    const rows = access.map(({ address, kind, detail }) => [address, kind, detail]);
    printResult(options, { access }, () =>
      rows.length > 0 ? table(['address', 'kind', 'detail'], rows) : ['No sign-ins or certificates are remembered.'],
    );
  }
};
