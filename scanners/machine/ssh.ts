import { spawn } from 'node:child_process';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import { redactText } from '../secrets/redact.ts';
import type { Disk } from './disk.ts';
import { SftpDisk } from './sftp.ts';

const silenceSeconds = 30;
const mostBanner = 65_536;
const sshFailed = 255;

const options = [
  'BatchMode=yes',
  'ConnectTimeout=15',
  'ClearAllForwardings=yes',
  'ForwardAgent=no',
  'ForwardX11=no',
  'PermitLocalCommand=no',
  'RemoteCommand=none',
  'RequestTTY=no',
  'UpdateHostKeys=no',
].flatMap((option) => ['-o', option]);

/** Marks the end of whatever the far side's shell prints when it starts. */
const marker = 'mcp-estate-sftp\n';
const serverFolders = '/usr/lib/openssh /usr/libexec/openssh /usr/libexec /usr/lib/ssh /usr/libexec/ssh';

/** OpenSSH's own file server in its read-only mode. It is there even where the `sftp` subsystem is switched off. */
const readOnlyServer = `sh -c 'cd; for d in ${serverFolders}; do test -x $d/sftp-server && echo ${marker.trim()} && exec $d/sftp-server -R; done; exit 127'`;

/** The far side let the user in, but did not serve files this way. */
class NoFileServer extends Error {}

/** `host`, `user@host` or `user@host:port`. Nothing else gets near ssh, where it could be read as an option. */
function destinationOf(host: string): string {
  const [, address, port] = /^(?:ssh:\/\/)?((?:\w[\w.@-]*@)?(?:\w[\w.-]*|\[[\da-f:]+\]))(:\d{1,5})?$/i.exec(host) ?? [];
  if (!address) throw new UserError('An SSH host is written as host, user@host or user@host:port, with no password.');
  return port || address.endsWith(']') ? `ssh://${address}${port ?? ''}` : address;
}

/** Reads a machine over one connection of the user's own ssh, which is never allowed to ask a question. */
export async function withSshDisk<Result>(
  host: string,
  signal: AbortSignal | undefined,
  use: (disk: Disk, home: string) => Promise<Result>,
): Promise<Result> {
  const destination = destinationOf(host);
  try {
    return await session(['--', destination, readOnlyServer], marker, signal, use).catch((error) => {
      // Windows has no `sh`, and some accounts may only transfer files.
      if (error instanceof NoFileServer) return session(['-s', '--', destination, 'sftp'], '', signal, use);
      throw error;
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw new UserError(`Cannot scan ${host} over SSH: ${messageOf(error)}.`);
  }
}

async function session<Result>(
  args: string[],
  startsAfter: string,
  signal: AbortSignal | undefined,
  use: (disk: Disk, home: string) => Promise<Result>,
): Promise<Result> {
  // A jump host does not inherit BatchMode, so ssh also gets no terminal and no dialog to ask in.
  const env = { ...process.env, SSH_ASKPASS_REQUIRE: 'never' };
  const child = spawn('ssh', [...options, ...args], {
    env,
    signal,
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const disk = new SftpDisk((bytes) => child.stdin.write(bytes));
  const silence = setTimeout(
    () => disk.fail(new Error(`it did not answer for ${silenceSeconds} seconds`)),
    silenceSeconds * 1000,
  );
  let banner: Buffer | null = startsAfter ? Buffer.alloc(0) : null;
  let complaints = '';
  child.stdin.on('error', () => {});
  child.stderr.on('data', (bytes) => (complaints = `${complaints}${bytes}`.slice(-2000)));
  child.stdout.on('data', (bytes: Buffer) => {
    silence.refresh();
    if (!banner) return disk.receive(bytes);
    const seen = Buffer.concat([banner, bytes]);
    const end = seen.indexOf(startsAfter);
    banner = end < 0 ? seen : null;
    if (end >= 0) disk.receive(seen.subarray(end + startsAfter.length));
    // An account that is forced into SFTP answers at once, with the zero bytes of a length.
    else if (seen[0] === 0 || seen.length > mostBanner) disk.fail(new NoFileServer());
  });
  child.on('error', (error) => disk.fail(codeOf(error) === 'ENOENT' ? new Error('ssh is not installed') : error));
  child.on('close', (code) =>
    disk.fail(banner && code !== sshFailed ? new NoFileServer() : new Error(causeIn(complaints))),
  );
  try {
    const result = await use(disk, await disk.start());
    // Files that went unread because the line dropped must not count as gone.
    if (disk.failure) throw disk.failure;
    return result;
  } finally {
    clearTimeout(silence);
    child.stdin.destroy();
    child.kill();
  }
}

function causeIn(complaints: string): string {
  if (/HOST IDENTIFICATION HAS CHANGED/i.test(complaints)) return 'its host key has changed';
  if (/Host key verification failed/i.test(complaints))
    return 'its host key is not trusted yet, so connect once with ssh';
  if (/Permission denied \(/.test(complaints)) return 'it refused the login, which must work with a key and no prompt';
  if (/subsystem request failed/.test(complaints))
    return 'it serves no SFTP, so write a snapshot there and import that';
  const last = complaints.trim().split('\n').at(-1) ?? '';
  return redactText(last.replace(/^ssh: |[.\r]+$/g, '')) || 'the connection closed';
}
