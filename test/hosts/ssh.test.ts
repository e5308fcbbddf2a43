import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scanMachine } from '../../scanners/machine/scan-machine.ts';
import { withSshDisk } from '../../scanners/machine/ssh.ts';
import { folderWith } from '../support/files.ts';
import { testNeeding } from '../support/programs.ts';
import { behindLaunchers, developerHome, sdksByServer } from './homes.ts';
import { hasSshd, startSshd } from './sshd.ts';
import { sourceOf, work } from './support.ts';

const sshTest = testNeeding('OpenSSH', hasSshd);
const scan = (host) => scanMachine(sourceOf('ssh', host), work);

afterEach(() => vi.unstubAllEnvs());

async function serve(home, settings) {
  const sshd = await startSshd(home, settings);
  onTestFinished(sshd.close);
  vi.stubEnv('PATH', `${sshd.bin}:${process.env.PATH}`);
  vi.stubEnv('MCP_ESTATE_SYSTEM_ROOT', folderWith());
  return sshd;
}

sshTest('a host is scanned over one connection, whatever its shell prints first', async () => {
  const files = { ...developerHome, '.bashrc': 'echo Welcome', ".continue/mcpServers/it's $(odd).json": '{ CANARY' };
  const sshd = await serve(folderWith(files));
  const report = await scan('laptop');

  expect(sdksByServer(report)).toEqual(behindLaunchers);
  expect(report.problems.map(({ file }) => file)).toEqual([".continue/mcpServers/it's $(odd).json"]);
  expect(report.servers[0].endpoint.machine).toBe('laptop');
  expect(JSON.stringify(report)).not.toContain('CANARY');
  expect(sshd.logins()).toBe(1);
});

sshTest('an account that may only transfer files is scanned too', async () => {
  const home = folderWith(developerHome);
  await serve(home, `Subsystem sftp internal-sftp\nForceCommand internal-sftp -R -d ${home}`);
  expect(sdksByServer(await scan('laptop'))).toEqual(behindLaunchers);
});

sshTest('a host that cannot be used says why, and asks nothing', async () => {
  const sshd = await serve(folderWith(), 'ForceCommand false');
  await expect(scan('stranger')).rejects.toThrow('Cannot scan stranger over SSH: its host key is not trusted yet');
  await expect(scan('locked')).rejects.toThrow('it refused the login');
  await expect(scan('laptop')).rejects.toThrow('it serves no SFTP');
  await sshd.close();
  await expect(scan('laptop')).rejects.toThrow('Connection refused');
});

sshTest('a connection that ends early fails the scan, so that nothing counts as gone', async () => {
  await serve(folderWith());
  const stop = new AbortController();
  const halfRead = withSshDisk('laptop', stop.signal, async (disk, home) => {
    stop.abort();
    return disk.list(home).catch(() => []);
  });
  await expect(halfRead).rejects.toThrow('aborted');
});

test.each(['-V', 'a b', 'user:plum@laptop', 'laptop;x', ''])('"%s" never reaches ssh', async (host) => {
  vi.stubEnv('PATH', folderWith());
  await expect(scan(host)).rejects.toThrow('An SSH host is written as');
});
