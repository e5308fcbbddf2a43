import { setTimeout as sleep } from 'node:timers/promises';
import { workedIn } from '../../audit/stage-checks/era.ts';
import { dueCases } from '../../audit/stage-checks/plan.ts';
import type { Trial } from '../../audit/stage-checks/runs.ts';
import { type CaseId, clientCases } from '../../knowledge/client-cases.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { JobHandle } from '../../model/job.ts';
import type { Run, StageTransport } from '../../model/stage.ts';
import type { Scene } from '../../scanners/stage/scene.ts';
import { Stage } from '../../scanners/stage/stage.ts';
import { Redactor } from '../../scanners/wire/record.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import type { JobWork } from '../jobs.ts';
import { storeClientTest } from './file-under.ts';
import { type Judged, judged } from './findings.ts';
import type { ClientTestResult } from './test-client.ts';

/** A test that a person steps through, for a host that no command can start. One address serves every case in turn. */
export interface LiveTest extends Judged {
  address: LiveEndpoint;
  step: { number: number; left: number; title: string; instruction: string; requests: number };
  /** False until the host has worked with the first server. */
  canGoOn: boolean;
}

export type Move = 'next' | 'finish';

/** By the id of the job. */
const moves = new Map<string, (move: Move) => void>();
const watchMilliseconds = 100;
/** A case is judged once the host has had time to react to it. */
const settleMilliseconds = 1_500;

function instructionFor(id: CaseId): string {
  const { signIn, speaks, twist } = clientCases[id];
  if (id === 'dual') return 'Add the entry below to the host, connect to it, and ask the host to call the echo tool.';
  const again = 'Reconnect the same entry in the host, or restart the host';
  if (signIn)
    return `${again}, and sign in if it asks: the issuer approves at once. Then have it call echo. It may rightly refuse.`;
  if (speaks !== 'both') return `${again}. If it connects, have it call echo. It may rightly show an error.`;
  return `${again}, and have it call echo${twist === 'input' || twist === 'tasks' ? ', answering any question' : ' once. It may rightly show an error'}.`;
}

export function startLiveTest(
  ctx: Context,
  input: { client: string; transport: StageTransport },
): JobHandle<ClientTestResult, LiveTest> {
  const { id, name } = findComponent(ctx.result(), input.client, 'client');
  const job: JobHandle<ClientTestResult, LiveTest> = ctx.jobs.start(`Live test of ${name}`, async (work) => {
    const stage = await Stage.open(input.transport);
    try {
      const result = await stepThrough(stage, input.transport, work, (take) => moves.set(job.id, take));
      return { ...result, filing: await storeClientTest(ctx, id, result), lastWords: [] };
    } finally {
      moves.delete(job.id);
      await stage.close();
    }
  });
  return job;
}

export function moveLiveTest({ id, move }: { id: string; move: Move }): void {
  const take = moves.get(id);
  if (!take) throw new UserError('That live test has ended: start it again.');
  take(move);
}

function runOf(scene: Scene): Run {
  return { turns: [...scene.turns], ending: { kind: 'left', words: 'was left running' } };
}

async function stepThrough(
  stage: Stage,
  transport: StageTransport,
  work: JobWork<LiveTest>,
  onMove: (take: (move: Move) => void) => void,
): Promise<Judged> {
  const redactor = new Redactor({ url: '' }, []);
  let scene = await stage.play('dual');
  const trial: Trial = { transport, runs: { dual: runOf(scene) } };
  let move: Move | undefined;
  let shown = '';
  onMove((taken) => {
    move = taken;
  });
  for (;;) {
    const soFar: Trial = { transport, runs: { ...trial.runs, [scene.id]: runOf(scene) } };
    const due = dueCases(soFar);
    const canGoOn = workedIn(soFar.runs.dual) !== undefined;
    if (move === 'finish' || (move && canGoOn && !due[0])) return judged(soFar, redactor);
    if (move && due[0]) {
      trial.runs = soFar.runs;
      move = undefined;
      scene = await stage.play(due[0]);
      continue;
    }
    move = undefined;
    const isSettled = scene.id === 'dual' || performance.now() - (scene.lastHeard ?? Infinity) > settleMilliseconds;
    const state = `${scene.id} ${scene.turns.length} ${isSettled}`;
    if (state !== shown) {
      const {
        id,
        case: { title },
        turns,
      } = scene;
      const step = {
        number: Object.keys(soFar.runs).length,
        left: due.length,
        title,
        instruction: instructionFor(id),
        requests: turns.length,
      };
      work.publish({ ...judged(isSettled ? soFar : trial, redactor), address: stage.address, step, canGoOn });
      shown = state;
    }
    await sleep(watchMilliseconds, undefined, { signal: work.signal });
  }
}
