import { statSync } from 'node:fs';
import { messageOf, UserError } from '../../model/errors.ts';
import type { JobHandle } from '../../model/job.ts';
import type { CoreMessage, ShellCommand, ShellMessage } from '../../model/shell.ts';
import { importFiles } from '../inventory/import-files.ts';
import { addSources } from '../inventory/scanning.ts';
import { sourceOf } from '../inventory/source-spec.ts';
import { App } from './app.ts';
import { serveDashboard } from './loopback.ts';

/** The core as the desktop shell forks it: the same dashboard that `serve` gives, and the shell's native things. */

// The servers that the core launches may be Electron programs themselves.
delete process.env.ELECTRON_RUN_AS_NODE;

const send = (message: CoreMessage): void => void (process.connected && process.send?.(message));
const report = (error: unknown): void => send({ type: 'failed', reason: messageOf(error) });
const answers = new Map<number, (path: string | null) => void>();
let questions = 0;

const app = new App(undefined, {
  choose: (question) =>
    new Promise((resolve) => {
      answers.set(++questions, resolve);
      send({ type: 'choose', id: questions, question });
    }),
  notify: (title, body) => send({ type: 'notify', title, body }),
  opened: (state) => send({ type: 'opened', ...state }),
});

async function finish(job: JobHandle): Promise<void> {
  const { error } = await app.ctx.jobs.finished(job);
  if (error) throw new UserError(error);
}

function add(path: string): JobHandle {
  const { ctx } = app;
  const kind = statSync(path).isDirectory() ? 'folder' : /\.(tar|tgz|tar\.gz|jar)$/i.test(path) ? 'image' : null;
  return ctx.jobs.start(`Adding ${path}`, async (work) => {
    if (!kind) return void (await importFiles(ctx, [path], {}, work));
    const { outcomes } = await addSources(ctx, [sourceOf({ kind, locator: path })], work);
    if (outcomes[0]?.gap) throw new UserError(outcomes[0].gap);
  });
}

async function obey(command: ShellCommand): Promise<void> {
  switch (command.type) {
    case 'new':
    case 'open':
      return app.open(command.path, { create: command.type === 'new' });
    case 'back-up':
      return app.backUp(command.path);
    case 'add':
      return finish(add(command.path));
    case 'audit':
      return finish(app.audit());
    case 'demo':
      return app.openDemo();
  }
}

const started = (process.argv.includes('--demo') ? app.openDemo() : app.start()).then(() => serveDashboard(app));
const stop = async (): Promise<void> => {
  await started.then(
    (dashboard) => dashboard.close(),
    () => app.close(),
  );
  process.exit();
};
for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.once(event, stop);
process.on('message', (message: ShellMessage) => {
  if (message.type !== 'chosen') return void obey(message).catch(report);
  answers.get(message.id)?.(message.path);
  answers.delete(message.id);
});
started.then(
  ({ url }) => send({ type: 'ready', url }),
  (error: unknown) => send({ type: 'not-started', reason: messageOf(error) }),
);
