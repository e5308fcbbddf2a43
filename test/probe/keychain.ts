import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { findProgram } from '../support/programs.ts';

export const hasKeyring =
  process.platform === 'linux' && findProgram('dbus-daemon') && findProgram('gnome-keyring-daemon');

function started(program, args, env) {
  const child = spawn(program, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  return child;
}

/** A `cliUser` with a real, empty keychain on a message bus of their own, and with no browser to open. */
export async function userWithKeychain(extraEnv = {}) {
  const folder = folderWith({
    // It names no folder of services, so the bus starts no program by itself.
    'bus.conf': `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
      <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`,
  });
  const bus = started('dbus-daemon', ['--config-file', join(folder, 'bus.conf'), '--nofork', '--print-address']);
  const user = cliUser({
    DBUS_SESSION_BUS_ADDRESS: String(await once(bus.stdout, 'data')).trim(),
    XDG_RUNTIME_DIR: folder,
    XDG_DATA_HOME: folder,
    XDG_CURRENT_DESKTOP: 'X-Generic',
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
    BROWSER: 'true',
    ...extraEnv,
  });
  started('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], user.env).stdin.end('password');
  const forgetNothing = async () => (await user.run('credentials', '--forget', 'nothing')).stderr;
  await expect.poll(forgetNothing, { timeout: 20_000 }).toMatch(/No credential is kept/);
  return user;
}
