import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { folderWith, writeFiles } from '../support/files.ts';
import { findProgram } from '../support/programs.ts';

export const hasSshd = findProgram('sshd') && findProgram('ssh');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/**
 * A real sshd on loopback whose sessions have `home` as their home folder. ssh ignores HOME, so `bin` holds an `ssh`
 * that passes the real one a config with the hosts `laptop`, `stranger` (unknown host key) and `locked` (wrong key).
 */
export async function startSshd(home, settings = '') {
  // Run as root, sshd needs the folder that its service would have made.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const folder = folderWith();
  const at = (name) => join(folder, name);
  for (const key of ['host', 'user']) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', at(key)]);
  const port = await freePort();
  writeFiles(folder, {
    sshd_config: `ListenAddress 127.0.0.1:${port}\nHostKey ${at('host')}\nAuthorizedKeysFile ${at('user.pub')}
PidFile none\nStrictModes no\nPermitUserRC no\nSetEnv HOME=${home}\n${settings}\n`,
    known_hosts: `[127.0.0.1]:${port} ${readFileSync(at('host.pub'))}`,
    config: `Host stranger\nUserKnownHostsFile ${at('none')}\nHost locked\nIdentityFile ${at('host')}
Host laptop stranger\nIdentityFile ${at('user')}
Host *\nHostName 127.0.0.1\nPort ${port}\nUserKnownHostsFile ${at('known_hosts')}\nIdentitiesOnly yes\nIdentityAgent none\n`,
    'bin/ssh': `#!/bin/sh\nexec ${findProgram('ssh')} -F ${at('config')} "$@"\n`,
  });
  chmodSync(at('bin/ssh'), 0o755);
  const sshd = spawn(findProgram('sshd'), ['-D', '-e', '-f', at('sshd_config')]);
  let log = '';
  await new Promise((resolve, reject) => {
    sshd.stderr.on('data', (bytes) => {
      log += bytes;
      if (log.includes('listening')) resolve();
    });
    sshd.on('close', () => reject(new Error(log)));
  });
  const close = () => sshd.kill() && once(sshd, 'exit');
  return { bin: at('bin'), logins: () => log.match(/Accepted publickey/g)?.length, close };
}
