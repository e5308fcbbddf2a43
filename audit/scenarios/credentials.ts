import { errorOf, statusOf } from '../../model/reply.ts';
import {
  holdsSpanOf,
  noticesIn,
  type Received,
  resultIn,
  type Step,
  stepsAs,
  type Trial,
  type Trials,
  traceIdOf,
} from '../../model/scenario.ts';
import { fail, type Outcome, pass, unknown } from '../checks/outcome.ts';
import { control, defineRow, isOpenToAll, lastAs, obstructed, unsent, wordsFor } from './row.ts';

const served: Step['ending'][] = ['complete', 'input-required', 'task'];
const tokenNames: Record<string, string> = {
  otherAudience: 'A token for another resource',
  expired: 'An expired token',
  underScoped: 'A token without the scope',
};

function tokenOutcome(step: Step): Outcome {
  if (step.ending === 'blocked') return obstructed(step);
  const { exchange, role } = step;
  const challenge = exchange.response?.headers['www-authenticate'] ?? '';
  const isScope = role === 'underScoped';
  const isRight = isScope
    ? statusOf(exchange) === 403 && challenge.includes('insufficient_scope')
    : statusOf(exchange) === 401;
  const expected = isScope ? '403 with insufficient_scope' : '401';
  return isRight ? pass('', exchange) : fail(`${tokenNames[role]} got ${wordsFor(step)}, not ${expected}.`, exchange);
}

/** With Basic credentials decoded, since a token may be passed on as their password. */
export function textOf({ path, headers, body }: Received): string {
  const values = Object.values(headers);
  const basic = values.flatMap((value) => /^Basic ((?:[a-z\d+/]{4})+(?:[a-z\d+/]{2,3}=*)?)$/i.exec(value)?.[1] ?? []);
  return [path, ...values, ...basic.map((encoded) => atob(encoded.replaceAll('=', ''))), body].join('\n');
}

function holdsSecret(text: string, { secrets }: Trials): boolean {
  return secrets.some((secret) => text.includes(secret) || text.includes(encodeURIComponent(secret)));
}

function needsSpans(trial: Trial<'tracing'>): Outcome | undefined {
  const call = lastAs(trial, 'call');
  const blocked = control(trial, call, served);
  if (blocked || trial.spans?.length) return blocked;
  return unknown(
    `No span reached port ${trial.entry.listen}. Point the server's OTLP/HTTP exporter at it, or raise "waitSeconds".`,
    call?.exchange,
  );
}

function complaintsIn(step: Step): string {
  const { exchange, ending } = step;
  const error = ending === 'tool-error' ? resultIn(step) : errorOf(exchange);
  const refusal = (statusOf(exchange) ?? 0) >= 400 ? exchange.response : null;
  return JSON.stringify([error, refusal, noticesIn(step, 'notifications/message')]);
}

export const credentialRows = [
  defineRow({
    id: 'auth.audience',
    section: 'tokens',
    absent: ['authorization'],
    httpOnly: true,
    passed: 'Each token that the plan gives as wrong is refused with the right status.',
    judge(trial, all) {
      if (!trial.entry.call && isOpenToAll(all)) {
        return unknown('Anyone may list the tools. Add a "call" that needs a login under "tokens".');
      }
      const lacking = ['otherAudience', 'expired']
        .filter((role) => !lastAs(trial, role))
        .map((role) => unknown(`Add "${role}" under "tokens".`));
      const tried = Object.keys(tokenNames).flatMap((role) => stepsAs(trial.steps, role));
      return control(trial, lastAs(trial, 'valid'), served) ?? [...tried.map(tokenOutcome), ...lacking];
    },
  }),
  defineRow({
    id: 'auth.no-passthrough',
    section: 'downstream',
    absent: ['downstream', 'authorization'],
    httpOnly: true,
    passed: "The downstream service was called, and never saw the caller's token.",
    judge(trial, all) {
      const [call, received = []] = [lastAs(trial, 'call'), trial.downstream];
      if (!call) return unsent(trial);
      if (received.some((request) => holdsSecret(textOf(request), { ...all, secrets: all.credentials }))) {
        return fail("The caller's token was passed on to the downstream service.", call.exchange);
      }
      if (all.credentials.length === 0)
        return unknown('Add an identity with a token, so that there is one to look for.');
      if (received.length > 0) return pass('', call.exchange);
      return (
        control(trial, call) ??
        unknown(
          `Nothing reached port ${trial.entry.listen}. Point the server's downstream address at it.`,
          call.exchange,
        )
      );
    },
  }),
  defineRow({
    id: 'observability.trace-joined',
    section: 'tracing',
    absent: ['tracing'],
    passed: "The caller's trace id is in the exported spans, and in any downstream call.",
    judge(trial, { plan }) {
      const blocked = needsSpans(trial);
      if (blocked) return blocked;
      const outcomes = trial.steps.map((step) => {
        if (holdsSpanOf(trial.spans ?? [], traceIdOf(step))) return pass('', step.exchange);
        if (step.ending === 'blocked' || step.ending === 'denied') return obstructed(step);
        return fail(
          `No exported span has the trace id of the ${step.role === 'failing' ? 'failed ' : ''}call.`,
          step.exchange,
        );
      });
      const onward = lastAs(trial, 'downstream');
      const calls = (trial.downstream ?? []).map(textOf);
      if (!onward && !plan.absent?.downstream)
        outcomes.push(unknown('Add "downstream" to follow the trace on, or list it under "absent".'));
      else if (onward && calls.length === 0)
        outcomes.push(unknown('Nothing reached the downstream recorder.', onward.exchange));
      else if (onward && !calls.some((text) => text.includes(traceIdOf(onward)))) {
        outcomes.push(fail("The downstream call does not carry the caller's trace id.", onward.exchange));
      }
      return outcomes;
    },
  }),
  defineRow({
    id: 'observability.no-secrets',
    section: 'tracing',
    absent: ['tracing'],
    passed: 'No token or planted marker is in a span, baggage, stderr, log message or error.',
    judge(trial, all) {
      const call = lastAs(trial, 'call')?.exchange;
      const leaked = (texts: string[]): boolean => texts.some((text) => holdsSecret(text, all));
      if (leaked((trial.spans ?? []).map(({ body }) => body)))
        return fail('A token or planted marker is in the exported telemetry.', call);
      if (leaked((trial.downstream ?? []).map(({ headers }) => headers.baggage ?? '')))
        return fail('A token or planted marker is in the baggage.', call);
      if (all.secrets.length === 0)
        return unknown('There is no secret to look for. Add an identity, or put ${secret} in an argument.');
      return needsSpans(trial) ?? pass('', call);
    },
    also(all) {
      const steps = [...all.opening, ...all.trials.flatMap((trial) => trial.steps)];
      const echoes = steps.filter((step) => holdsSecret(complaintsIn(step), all));
      return [
        ...echoes.map(({ exchange }) => fail('An error or log message repeats a token or planted marker.', exchange)),
        ...(holdsSecret(all.stderr, all) ? [fail('A token or planted marker is written to stderr.')] : []),
      ];
    },
  }),
];
