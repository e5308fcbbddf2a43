import { obstacleOf } from '../../model/obstacle.ts';
import type { Absentee, Section } from '../../model/plan.ts';
import { type Ending, type Step, stepsAs, type Trial, type Trials } from '../../model/scenario.ts';
import { fail, notApplicable, type Outcome, pass, replyWords, unknown } from '../checks/outcome.ts';

/** One check of the catalogue, judged on each entry of one section of the plan. */
export interface Row<Name extends Section = Section> {
  id: string;
  section: Name;
  /** What a plan may declare absent to make it not applicable. */
  absent: Absentee[];
  passed: string | ((all: Trials) => string);
  httpOnly?: boolean;
  judge(trial: Trial<Name>, all: Trials): Outcome | Outcome[];
  /** What the rest of the run shows, whether or not the plan has an entry. */
  also?(all: Trials): Outcome[];
}

export function defineRow<Name extends Section>(row: Row<Name>): Row {
  return row as unknown as Row;
}

export function lastAs({ steps }: Pick<Trial, 'steps'>, role: string): Step | undefined {
  return stepsAs(steps, role).at(-1);
}

const endings: Partial<Record<Ending, string>> = {
  complete: 'an ordinary result',
  'tool-error': 'a tool error',
  'input-required': 'a request for input',
  task: 'a task',
};

export function wordsFor({ ending, exchange }: Step): string {
  return endings[ending] ?? replyWords(exchange);
}

export function isRefused({ ending }: Step): boolean {
  return ending === 'error' || ending === 'denied' || ending === 'tool-error' || ending === 'input-required';
}

/** An outage, throttling or a credential that no longer holds: it says nothing of the behaviour. */
export function isObstructed({ ending }: Step): boolean {
  return ending === 'blocked' || ending === 'cut' || ending === 'denied';
}

export function obstructed(step: Step): Outcome {
  const cause = obstacleOf(step.exchange)?.words ?? `it got ${wordsFor(step)}`;
  return unknown(
    `Not judged, as ${step.call.who}'s ${step.call.name ?? step.call.method} failed: ${cause}.`,
    step.exchange,
  );
}

/** Why a request was never sent. */
export function unsent(trial: Pick<Trial, 'steps' | 'problem'>): Outcome {
  const last = trial.steps.at(-1);
  if (trial.problem || !last) return unknown(trial.problem ?? 'The scenario did not get this far.', last?.exchange);
  const stuck = trial.steps.findLast((step) => !['complete', 'input-required', 'task'].includes(step.ending)) ?? last;
  return control(trial, stuck, []) as Outcome;
}

/** Unknown unless the valid case ended as it should: a refusal proves nothing if that is refused too. */
export function control(
  trial: Pick<Trial, 'steps' | 'problem'>,
  step: Step | undefined,
  expected: Ending[] = ['complete'],
): Outcome | undefined {
  if (!step) return unsent(trial);
  if (expected.includes(step.ending)) return undefined;
  if (isObstructed(step)) return obstructed(step);
  const { who, name, method } = step.call;
  const detail = `The valid case did not work: ${who}'s ${name ?? method} got ${wordsFor(step)}. Check that call in the plan.`;
  return unknown(trial.problem ?? detail, step.exchange);
}

export function witnessUnread(trial: Pick<Trial, 'steps' | 'problem'>, step: Step): Outcome {
  const failed = stepsAs(trial.steps, 'witness').find(({ ending }) => ending !== 'complete');
  return (
    (failed && control(trial, failed)) ?? unknown(trial.problem ?? 'The witness could not be read.', step.exchange)
  );
}

/** `what` starts the sentence, as in "A changed state". */
export function mustBeRefused(trial: Trial, step: Step | undefined, what: string): Outcome {
  if (!step) return unsent(trial);
  if (step.effect) return fail(`${what} had an effect: the witness moved by ${step.effect}.`, step.exchange);
  if (step.ending === 'blocked' || step.ending === 'cut') return obstructed(step);
  if (!isRefused(step)) return fail(`${what} was accepted: it got ${wordsFor(step)}.`, step.exchange);
  return step.effect === null ? witnessUnread(trial, step) : pass('', step.exchange);
}

export function needsSecond({ plan, isHttp, opening }: Trials): Outcome | undefined {
  if (Object.keys(plan.identities ?? {}).length > 1) return undefined;
  if (!isHttp) return notApplicable('A stdio process serves one user.', opening[0]?.exchange);
  return unknown('Add a second identity under "identities".');
}

/** Whether a caller without credentials can list the tools. */
export function isOpenToAll({ opening, isHttp }: Trials): boolean {
  return !isHttp || stepsAs(opening, 'anonymous')[0]?.ending === 'complete';
}

export function declared(why: string): Outcome {
  return notApplicable(`Declared in the plan: ${why.replace(/\.$/, '')}.`);
}
