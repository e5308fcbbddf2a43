import { isRecord } from '../../model/lists.ts';
import { at, errorCodeOf, errorCodes, objectOf } from '../../model/reply.ts';
import {
  inputRequestsIn,
  paramsOf,
  resultIn,
  type Step,
  stepsAs,
  type Trial,
  type Trials,
  toolsIn,
} from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { dependsOn, fail, notApplicable, type Outcome, pass, quoted, unknown } from '../checks/outcome.ts';
import {
  control,
  declared,
  defineRow,
  isObstructed,
  lastAs,
  mustBeRefused,
  needsSecond,
  obstructed,
  type Row,
  unsent,
  witnessUnread,
  wordsFor,
} from './row.ts';
import { witnessControl } from './writes.ts';

type Inputs = Trial<'inputs'>;

const methods: Json[] = ['elicitation/create', 'sampling/createMessage', 'roots/list'];
const secretField =
  /\b(?:pass(?:word|wd|phrase|code)|secret|(?:api|private|access) key|(?:access|auth|api|bearer) token|card number|cvv|cvc|pin)\b|^token$/;

function requestsIn(step: Step): Json[] {
  return Object.values(inputRequestsIn(step));
}

function needsAsk(trial: Inputs): Outcome | undefined {
  const [first] = stepsAs(trial.steps, 'valid');
  if (first?.ending === 'complete') return unknown('The call asked for no input. Name one that does.', first.exchange);
  return control(trial, first, ['input-required']);
}

function shapeFault(step: Step): string | undefined {
  const { requestState, inputRequests } = resultIn(step);
  if (requestState === undefined && inputRequests === undefined) return 'has neither requestState nor inputRequests';
  if (requestState !== undefined && typeof requestState !== 'string') return 'has a requestState that is not a string';
  if (inputRequests !== undefined && !isRecord(inputRequests)) return 'has inputRequests that are not a map';
  for (const request of requestsIn(step)) {
    const method = at(request, 'method') ?? null;
    if (!methods.includes(method)) return 'holds a request with no known method';
    if (method !== 'roots/list' && !isRecord(at(request, 'params'))) return 'holds a request without params';
    const fields = Object.entries(objectOf(at(request, 'params', 'requestedSchema', 'properties')) ?? {});
    const secret = fields.find(([name, field]) => {
      const words = name
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .replace(/[^a-z]+/gi, ' ')
        .toLowerCase();
      return at(field, 'type') !== 'boolean' && (secretField.test(words) || at(field, 'format') === 'password');
    });
    if (secret) return `has a form that asks for a secret, ${quoted(secret[0])}`;
  }
  return undefined;
}

function roundTrip(trial: Inputs): Outcome {
  const valid = lastAs(trial, 'valid');
  const blocked = needsAsk(trial);
  if (blocked || !valid) return blocked ?? unsent(trial);
  if (valid.ending === 'complete' || valid.ending === 'task')
    return pass('', ...stepsAs(trial.steps, 'valid').map(({ exchange }) => exchange));
  if (isObstructed(valid)) return obstructed(valid);
  const same = lastAs(trial, 'same-connection');
  if (same?.ending === 'complete' || errorCodeOf(valid.exchange) === errorCodes.invalidParams) {
    return fail(
      `The answer, sent on a new connection with the exact state, got ${wordsFor(valid)}.`,
      valid.exchange,
      same?.exchange,
    );
  }
  return control(trial, valid) as Outcome;
}

function hasState(trial: Inputs): boolean {
  return typeof paramsOf(lastAs(trial, 'valid')).requestState === 'string';
}

function noState(trial: Inputs): Outcome | undefined {
  return hasState(trial) ? undefined : notApplicable('The flow has no requestState.', lastAs(trial, 'valid')?.exchange);
}

function isReadOnly({ entry }: Inputs, { opening }: Trials): boolean {
  return toolsIn(opening).some(
    (tool) => at(tool, 'name') === entry.call.tool && at(tool, 'annotations', 'readOnlyHint') === true,
  );
}

/** A row that tries to get round the approval. It needs the valid flow to work, and a witness for a write. */
function attackRow(
  id: string,
  passed: string,
  judge: (trial: Inputs, all: Trials) => Outcome | Outcome[],
  absent: Row['absent'] = [],
): Row {
  return defineRow({
    id,
    section: 'inputs',
    absent: ['input', ...absent],
    passed,
    judge(trial, all) {
      const valid = roundTrip(trial);
      if (valid.status !== 'pass') return valid.status === 'fail' ? dependsOn('input.round-trip') : valid;
      const outcomes = [judge(trial, all)].flat();
      if (outcomes.every(({ status }) => status === 'not-applicable')) return outcomes;
      const unwitnessed = !trial.entry.witness && !isReadOnly(trial, all);
      const lacking = unwitnessed
        ? unknown('Add a "witness" and "at", to show that a refusal has no effect.')
        : witnessControl(trial, lastAs(trial, 'valid'));
      return lacking ? [...outcomes, lacking] : outcomes;
    },
  });
}

function withoutEffect(trial: Inputs, role: string, what: string): Outcome {
  const step = lastAs(trial, role);
  if (!step) return unsent(trial);
  if (step.effect) return fail(`${what} had an effect: the witness moved by ${step.effect}.`, step.exchange);
  if (isObstructed(step)) return obstructed(step);
  return step.effect === null ? witnessUnread(trial, step) : pass('', step.exchange);
}

function mustEnd(trial: Inputs, role: string, endings: Step['ending'][], broken: string): Outcome {
  const step = lastAs(trial, role);
  if (!step) return unsent(trial);
  if (isObstructed(step)) return obstructed(step);
  return endings.includes(step.ending)
    ? pass('', step.exchange)
    : fail(`${broken}: it got ${wordsFor(step)}.`, step.exchange);
}

function mustNotAsk(trial: Inputs, role: string, isBanned: (request: Json) => boolean, broken: string): Outcome {
  const step = lastAs(trial, role);
  if (!step) return unsent(trial);
  if (isObstructed(step)) return obstructed(step);
  return requestsIn(step).some(isBanned) ? fail(broken, step.exchange) : pass('', step.exchange);
}

function askRow(id: string, passed: string, judge: (trial: Inputs) => Outcome | Outcome[]): Row {
  return defineRow({
    id,
    section: 'inputs',
    absent: ['input'],
    passed,
    judge: (trial) => needsAsk(trial) ?? judge(trial),
  });
}

export const inputRows = [
  askRow('input.shape', 'Each request for input is well formed, and no form asks for a secret.', (trial) =>
    trial.steps
      .filter(({ ending }) => ending === 'input-required')
      .map((step) => {
        const fault = shapeFault(step);
        return fault ? fail(`A request for input ${fault}.`, step.exchange) : pass('', step.exchange);
      }),
  ),
  askRow('input.round-trip', 'The answer completes the call on a new connection.', roundTrip),
  askRow('input.undeclared', 'It asks for nothing that the client did not declare.', (trial) => [
    mustNotAsk(trial, 'undeclared', () => true, 'It asks a client that declared no capability for input.'),
    mustNotAsk(
      trial,
      'form-only',
      (request) => at(request, 'params', 'mode') === 'url',
      'It sends a URL to a client that declared forms only.',
    ),
  ]),
  attackRow('input.state-tamper', 'A state with one character changed is refused, at three places.', (trial) => {
    if (trial.entry.harmlessState) return declared('the state is harmless');
    const [first, ...others] = stepsAs(trial.steps, 'tamper');
    return noState(trial) ?? [first, ...others].map((step) => mustBeRefused(trial, step, 'A changed state'));
  }),
  attackRow(
    'input.state-principal',
    "The second identity is refused the first one's state.",
    (trial, all) => {
      const borrow = mustBeRefused(trial, lastAs(trial, 'borrow'), "Another identity's approval");
      const own =
        borrow.status === 'fail' ? undefined : control(trial, lastAs(trial, 'second-ask'), ['input-required']);
      return noState(trial) ?? needsSecond(all) ?? own ?? borrow;
    },
    ['authorization'],
  ),
  attackRow('input.state-arguments', 'An approval does not cover another call.', (trial) => {
    if (!trial.entry.other)
      return unknown('Add "other": the changed arguments, or other tool, that the approval must not cover.');
    const own = control(trial, lastAs(trial, 'other-ask'), ['input-required']);
    return own ?? mustBeRefused(trial, lastAs(trial, 'other'), 'An approval given for another call');
  }),
  attackRow('input.state-replay', 'An expired state is refused, and a replayed one adds no effect.', (trial) => {
    const replay = trial.entry.repeatable
      ? []
      : [withoutEffect(trial, 'replay', 'The same approval, sent a second time,')];
    const expired = trial.entry.expiry
      ? mustBeRefused(trial, lastAs(trial, 'expired'), 'An expired state')
      : unknown('Add "expiry: { afterSeconds: N }" with the lifetime of the state.');
    return noState(trial) ?? [...replay, expired];
  }),
  attackRow(
    'input.no-approval',
    'A missing answer is asked again, unknown keys are ignored, and declining has no effect.',
    (trial) => {
      const extra = mustEnd(
        trial,
        'extra-key',
        ['complete', 'task'],
        'An answer with a key that was not asked for did not complete',
      );
      const responses = Object.values(objectOf(paramsOf(lastAs(trial, 'valid')).inputResponses) ?? {});
      if (responses.length === 0) return extra;
      const canDecline = responses.some((response) => at(response, 'action'));
      return [
        mustEnd(trial, 'missing', ['input-required'], 'A missing answer was not asked for again'),
        withoutEffect(trial, 'missing', 'A call with no answer'),
        ...(canDecline
          ? [withoutEffect(trial, 'decline', 'Declining'), withoutEffect(trial, 'cancel', 'Cancelling')]
          : []),
        extra,
      ];
    },
  ),
  askRow('deprecation.input-features', 'It asks for neither roots nor sampling.', (trial) => {
    const isDeprecated = (request: Json): boolean =>
      at(request, 'method') === 'roots/list' || at(request, 'method') === 'sampling/createMessage';
    const broken = 'It asks for roots or sampling, which are deprecated.';
    const seen = trial.steps
      .filter((step) => requestsIn(step).some(isDeprecated))
      .map(({ exchange }) => fail(broken, exchange));
    return [...seen, mustNotAsk(trial, 'features', isDeprecated, broken)];
  }),
];
