import { once } from 'node:events';
import { devNull } from 'node:os';
import { codeOf, UserError } from '../../model/errors.ts';
import { redactText } from '../secrets/redact.ts';
import { endProcessTree, startProcess } from '../wire/process-tree.ts';

const silenceSeconds = 120;

const settings = [`core.hooksPath=${devNull}`, 'core.fsmonitor=false', 'gc.auto=0', 'maintenance.auto=false'];

const env = {
  GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
  // Nobody is there to answer. The process has no terminal either, so ssh cannot ask.
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS_REQUIRE: 'never',
  LC_ALL: 'C',
};

/** Runs the user's own git, with their credentials, on the checkout in `folder`. Gives its output. */
export async function runGit(folder: string, args: string[], signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const child = startProcess(
    {
      command: ['git', ...settings.flatMap((setting) => ['-c', setting]), ...args],
      cwd: folder,
      // Inside a git hook these would name the user's own repository.
      env: { ...env, GIT_DIR: '.git', GIT_WORK_TREE: '.', GIT_INDEX_FILE: '.git/index' },
    },
    ['ignore', 'pipe', 'pipe'],
  );
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), silenceSeconds * 1000);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (chunk: string) => {
      output[stream] = (output[stream] + chunk).slice(-100_000);
      timer.refresh();
    });
  }
  try {
    const [code] = await once(child, 'close', { signal: AbortSignal.any([signal, silence.signal]) });
    if (code !== 0) throw new UserError(causeIn(output.stderr));
    return output.stdout;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new UserError('git is not installed, or is not on the PATH');
    throw silence.signal.aborted ? new UserError(`git gave no sign of life for ${silenceSeconds} seconds`) : error;
  } finally {
    clearTimeout(timer);
    await endProcessTree(child, 0);
  }
}

function causeIn(stderr: string): string {
  if (/terminal prompts disabled|Authentication failed|Permission denied \(/.test(stderr)) {
    return 'it needs a login, and git has no credentials that it accepts';
  }
  const lines = stderr.split(/[\r\n]+/).filter(Boolean);
  const line = lines.find((one) => /^(fatal|error|ssh):|^Host key/.test(one)) ?? lines.at(-1) ?? 'git failed';
  return redactText(line.replace(/^(fatal|error): |\.$/g, '')).slice(0, 300);
}
