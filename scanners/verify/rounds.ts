import { randomUUID } from 'node:crypto';
import { at, type JsonObject, objectOf, stringsOf } from '../../model/reply.ts';
import { inputRequestsIn, resultIn, type Step } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';
import { filled } from './placeholders.ts';
import type { Sending, Stage, Witnessed } from './stage.ts';

export type Answers = Record<string, Record<string, Json>> | undefined;

export const elicitation = { elicitation: { form: {}, url: {} } };
const mostRounds = 8;

/** The plan's answer to each request in a step, or nothing where it lacks one. */
export function responsesTo(stage: Stage, step: Step, answers: Answers): JsonObject | undefined {
  const responses: [string, Json][] = [];
  for (const [key, request] of Object.entries(inputRequestsIn(step))) {
    const answer = objectOf(at(answers, key) ?? at(answers, '*'));
    const required = stringsOf(at(request, 'params', 'requestedSchema', 'required'));
    const lacking = required.filter((field) => at(answer, field) === undefined);
    if (!answer || lacking.length > 0) {
      const fields = lacking.length > 0 ? `, with ${listed(lacking)}` : '';
      stage.stop(`The server asks for "${key.slice(0, 80)}": add it under "answers"${fields}.`);
      return undefined;
    }
    const content = filled(answer, stage.run.values);
    const isUrl = at(request, 'params', 'mode') === 'url';
    const accepted: JsonObject = isUrl ? { action: 'accept' } : { action: 'accept', content };
    responses.push([key, at(request, 'method') === 'elicitation/create' ? accepted : content]);
  }
  return Object.fromEntries(responses);
}

export interface Flow {
  /** The last request sent. */
  step: Step;
  rounds: number;
  /** What it was sent with; or, where the flow stopped at a request for input, what to send next. */
  sending: Sending;
}

/** Sends a call and answers what it asks, for at most `rounds` requests. */
export async function converse(
  stage: Stage,
  role: string,
  answers: Answers,
  first: Sending = {},
  rounds = mostRounds,
): Promise<Flow> {
  let sending = withDefaults(first);
  for (let round = 1; ; round++) {
    const step = await stage.send(role, sending);
    const inputResponses = step.ending === 'input-required' && responsesTo(stage, step, answers);
    if (!inputResponses) return { step, rounds: round, sending };
    const { inputResponses: _, requestState: __, ...params } = sending.params ?? {};
    const { requestState } = resultIn(step);
    sending = {
      ...sending,
      params: { ...params, inputResponses, ...(requestState !== undefined && { requestState }) },
    };
    if (round === rounds) return { step, rounds: round, sending };
  }
}

/** Goes as far as the last request of a flow that takes `rounds`, and gives that request unsent. */
export async function upToLast(
  stage: Stage,
  role: string,
  answers: Answers,
  rounds: number,
  first: Sending = {},
): Promise<Sending | undefined> {
  if (rounds === 1) return withDefaults(first);
  const { step, sending } = await converse(stage, role, answers, first, rounds - 1);
  return step.ending === 'input-required' && sending.params?.inputResponses ? sending : undefined;
}

/** Follows a flow to its end, and notes its effect on the last step. */
export async function witnessedFlow(
  stage: Stage,
  entry: Witnessed & { answers?: Answers },
  role: string,
  first?: Sending,
): Promise<Flow> {
  let flow: Flow | undefined;
  await stage.witnessed(entry, async () => {
    flow = await converse(stage, role, entry.answers, first);
    return flow.step;
  });
  return flow as Flow;
}

function withDefaults(sending: Sending): Sending {
  return { unique: randomUUID(), capabilities: elicitation, ...sending };
}
