import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { entryFile } from '../../demo/entry-file.ts';
import { folderWith } from './files.ts';

/** A user with a home folder and register of their own. `run` starts the built command line. */
export function cliUser(extraEnv = {}) {
  const home = folderWith();
  const register = join(home, 'register.sqlite');
  const env = {
    ...process.env,
    HOME: home,
    MCP_ESTATE_HOME: join(home, 'data'),
    MCP_ESTATE_REGISTER: register,
    ...extraEnv,
  };
  const run = (...args) =>
    new Promise((resolve) => {
      const options = { env, cwd: home, maxBuffer: 1 << 28 };
      const child = execFile(process.execPath, [entryFile('cli'), ...args], options, (error, stdout, stderr) =>
        resolve({ code: error ? error.code : 0, stdout, stderr }),
      );
      child.stdin.end();
    });
  const json = async (command, ...args) => {
    const { stdout, stderr } = await run(command, '--json', ...args);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return { home, register, env, run, json };
}
