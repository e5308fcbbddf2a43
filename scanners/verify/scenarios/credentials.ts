import { randomBytes } from 'node:crypto';
import { UserError } from '../../../model/errors.ts';
import type { Section } from '../../../model/plan.ts';
import { metaPrefix } from '../../../model/reply.ts';
import { holdsSpanOf, type Received, traceIdOf } from '../../../model/scenario.ts';
import type { Json } from '../../../model/vocabulary.ts';
import type { Scenario } from '../intents.ts';
import { startReceiver } from '../receiver.ts';
import { elicitation } from '../rounds.ts';
import type { Stage } from '../stage.ts';

const defaultExportSeconds = 10;
const pollMilliseconds = 20;

/** Runs `use` while a receiver listens. Where none can, nothing is sent. */
async function receiving(
  stage: Stage<Section>,
  { listen, reply }: { listen: number | string; reply?: Json },
  use: (received: Received[]) => Promise<void>,
): Promise<void> {
  const receiver = await startReceiver(listen, reply).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    stage.stop(error.message);
  });
  if (receiver) await use(receiver.received).finally(receiver.close);
}

export const tokens: Scenario<'tokens'> = {
  intents({ call, otherAudience, expired, underScoped }) {
    const what = call ?? 'tools/list';
    return {
      valid: { what, purpose: 'Send it with a valid token' },
      otherAudience: otherAudience && {
        what,
        who: 'otherAudience',
        purpose: 'Send it with a token for another resource',
      },
      expired: expired && { what, who: 'expired', purpose: 'Send it with an expired token' },
      underScoped: underScoped && {
        what: underScoped.call ?? what,
        who: 'underScoped',
        purpose: 'Send it without the scope',
      },
    };
  },

  async run(stage) {
    const roles = stage.run.isHttp ? Object.keys(stage.intents).filter((role) => stage.has(role)) : [];
    for (const role of roles) await stage.send(role, { capabilities: elicitation });
  },
};

export const downstream: Scenario<'downstream'> = {
  intents: ({ call }) => ({ call: { what: call, purpose: 'Make the server call the recorder' } }),

  run: (stage, entry) =>
    receiving(stage, entry, async (received) => {
      stage.trial.downstream = received;
      await stage.send('call');
    }),
};

export const tracing: Scenario<'tracing'> = {
  intents: ({ call, failing }, plan) => ({
    call: { what: call, purpose: 'Call within a new trace' },
    failing: failing && { what: failing, purpose: 'Make a call fail within a new trace' },
    downstream: plan.downstream && { what: plan.downstream.call, purpose: 'Follow a new trace to the recorder' },
  }),

  async run(stage, entry) {
    const traceAll = async (spans: Received[]): Promise<void> => {
      stage.trial.spans = spans;
      for (const role of Object.keys(stage.intents).filter((each) => stage.has(each))) {
        const traceparent = `00-${randomBytes(16).toString('hex')}-${randomBytes(8).toString('hex')}-01`;
        await stage.send(role, { params: { _meta: { traceparent, [`${metaPrefix}logLevel`]: 'debug' } } });
      }
      const deadline = performance.now() + (entry.waitSeconds ?? defaultExportSeconds) * 1000;
      const isExported = (): boolean => stage.trial.steps.every((step) => holdsSpanOf(spans, traceIdOf(step)));
      while (!isExported() && performance.now() < deadline) await stage.wait(pollMilliseconds);
    };
    const recorder = stage.run.plan.downstream;
    await receiving(stage, entry, (spans) =>
      recorder
        ? receiving(stage, recorder, (received) => {
            stage.trial.downstream = received;
            return traceAll(spans);
          })
        : traceAll(spans),
    );
  },
};
