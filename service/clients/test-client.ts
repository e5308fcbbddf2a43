import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { dueCases } from '../../audit/stage-checks/plan.ts';
import type { Trial } from '../../audit/stage-checks/runs.ts';
import { type CaseId, clientCases } from '../../knowledge/client-cases.ts';
import type { LiveStdioEndpoint } from '../../model/endpoint.ts';
import type { Run } from '../../model/stage.ts';
import type { Work } from '../../model/vocabulary.ts';
import { runClient, transportOf } from '../../scanners/stage/run-client.ts';
import { Stage } from '../../scanners/stage/stage.ts';
import { Redactor } from '../../scanners/wire/record.ts';
import type { Context } from '../context.ts';
import { checkClientName, type Filing, storeClientTest } from './file-under.ts';
import { type Judged, judged } from './findings.ts';

export interface ClientCommand extends LiveStdioEndpoint {
  /** The component to file the result under. */
  client?: string;
  /** Milliseconds that the client may stay silent. */
  timeout?: number;
}

export interface ClientTestInput extends ClientCommand {
  /** For a client that cannot run twice at once. */
  oneAtATime?: boolean;
}

export interface ClientTestResult extends Judged {
  filing: Filing;
  /** The last lines of stderr, where the client could not be judged. They are shown and never stored. */
  lastWords: string[];
}

export const defaultTimeout = 20_000;
const leastPatience = 3_000;
const shownLines = 12;

export function lastWordsOf(stderr: string, redactor: Redactor): string[] {
  return redactor
    .text(stderr)
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/^\s+at /.test(line))
    .slice(-shownLines)
    .map((line) => line.slice(0, 300));
}

export async function testClient(ctx: Context, input: ClientTestInput, work: Work): Promise<ClientTestResult> {
  checkClientName(ctx, input.client);
  const { trial, stderr } = await playCases(input, work);
  const redactor = new Redactor(input, []);
  const result = judged(trial, redactor);
  const lastWords = trial.runs.dual.ending.kind === 'finished' ? [] : lastWordsOf(stderr, redactor);
  return { ...result, filing: await storeClientTest(ctx, input.client, result), lastWords };
}

async function playCases(input: ClientTestInput, work: Work): Promise<{ trial: Trial; stderr: string }> {
  const transport = transportOf(input.command);
  const toStart = input.timeout ?? defaultTimeout;
  let toGoOn = toStart;
  const stages: Stage[] = [];
  const play = async (id: CaseId, earlier?: Stage): Promise<{ run: Run; stderr: string; stage: Stage }> => {
    const stage = earlier ?? (await Stage.open(transport));
    if (!earlier) stages.push(stage);
    const scene = await stage.play(id);
    const heard = (): { last: number | undefined; requests: number } => ({
      last: scene.lastHeard,
      requests: scene.turns.length,
    });
    const { ending, stderr } = await runClient(input, stage.address, { signal: work.signal, toStart, toGoOn, heard });
    return { run: { turns: [...scene.turns], ending }, stderr, stage };
  };
  try {
    work.progress({ message: clientCases.dual.title });
    const control = await play('dual');
    // A client that has shown itself to be quick is not waited for as long.
    const busy = performance.now() - (control.run.turns[0]?.at ?? 0);
    toGoOn = input.timeout ?? Math.min(toStart, Math.max(leastPatience, 3 * busy));
    const trial: Trial = { transport, runs: { dual: control.run } };
    const limit = pLimit(input.oneAtATime ? 1 : Math.min(8, availableParallelism() + 3));
    const playDue = async (id: CaseId, earlier?: Stage): Promise<Stage> => {
      const done = Object.keys(trial.runs).length;
      work.progress({ message: clientCases[id].title, done, total: done + dueCases(trial).length });
      const { run, stage } = await play(id, earlier);
      trial.runs[id] = run;
      return stage;
    };
    // Sign-ins take turns, since a client may have one callback port and one file of tokens.
    const signIns = async (earlier?: Stage): Promise<void> => {
      const id = dueCases(trial).find((each) => clientCases[each].signIn);
      if (id) await signIns(await playDue(id, clientCases[id].continues ? earlier : undefined));
    };
    // The cuts come last in the list, and start first, since a client may sit them out.
    const others = dueCases(trial)
      .filter((id) => !clientCases[id].signIn)
      .reverse();
    const outcomes = await Promise.allSettled([
      limit(() => signIns()),
      ...others.map((id) => limit(() => playDue(id))),
    ]);
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    return { trial, stderr: control.stderr };
  } finally {
    await Promise.all(stages.map((stage) => stage.close()));
  }
}
