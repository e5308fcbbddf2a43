import type { CheckResult } from './check.ts';
import { obstacleOf } from './obstacle.ts';
import type { Entry, Plan, Section } from './plan.ts';
import { at, errorOf, itemsOf, type JsonObject, objectOf, parseJson, resultOf, statusOf } from './reply.ts';
import type { Json } from './vocabulary.ts';
import type { Exchange } from './wire.ts';

/** One line of a dry run. A run can send nothing that is not among these. */
export interface PlannedCall {
  /** Such as `handles.1.borrow`. The ids of its exchanges start with it. */
  id: string;
  who: string;
  via: string;
  method: string;
  /** The tool or resource, and the arguments, as the plan has them. */
  name: string | null;
  arguments: string | null;
  purpose: string;
}

export type Ending = 'complete' | 'tool-error' | 'input-required' | 'task' | 'error' | 'denied' | 'blocked' | 'cut';

/** An exchange with all tokens and business data left out: the only form that is stored. */
export interface TimelineEntry extends Exchange {
  call: PlannedCall;
  ending: Ending;
  /** Milliseconds since the run began. */
  sentAt: number;
  /** The server's own words for a refusal that left a check unknown. Shown to whoever runs the plan, and never stored. */
  said?: string;
}

export interface VerifyRun {
  target: string;
  checks: CheckResult[];
  timeline: TimelineEntry[];
  /** Why no scenario ran, or the run did not finish. Such a run is not stored. */
  stopped: string | null;
}

/** A request as it really went and came back. Lives in memory only. */
export interface Step {
  role: string;
  call: PlannedCall;
  exchange: Exchange;
  ending: Ending;
  sentAt: number;
  /** How far the witness rose. Null where it could not be read, and unset where the plan has none. */
  effect?: number | null;
}

/** What a listener of the run's own was sent. */
export interface Received {
  path: string;
  headers: Record<string, string>;
  /** One character for each byte, so that protobuf can be searched as JSON can. */
  body: string;
}

/** All that one entry of the plan led to. */
export interface Trial<Name extends Section = Section> {
  section: Name;
  entry: Entry<Name>;
  steps: Step[];
  /** Why the scenario could not go on, as a sentence. */
  problem?: string;
  spans?: Received[];
  downstream?: Received[];
}

export interface Trials {
  plan: Plan;
  isHttp: boolean;
  /** Discovery, and the lists that each identity sees. */
  opening: Step[];
  trials: Trial[];
  /** The tokens that were sent. */
  credentials: string[];
  /** Those, and the marker if the plan plants one. */
  secrets: string[];
  stderr: string;
}

export function endingOf(exchange: Exchange): Ending {
  if (exchange.cause === 'cut') return 'cut';
  const obstacle = obstacleOf(exchange);
  if (obstacle) return obstacle.kind === 'login' ? 'denied' : 'blocked';
  const status = statusOf(exchange) ?? 200;
  const result = resultOf(exchange);
  if (status >= 500) return 'blocked';
  if (!result)
    return errorOf(exchange) || status >= 400 ? 'error' : at(exchange.request.body, 'id') ? 'blocked' : 'complete';
  if (result.resultType === 'input_required') return 'input-required';
  if (result.resultType === 'task') return 'task';
  return result.isError === true ? 'tool-error' : 'complete';
}

export function stepsAs(steps: readonly Step[], role: string): Step[] {
  return steps.filter((step) => step.role === role);
}

/** What the way there and back takes, going by the quickest call of the witness. */
export function roundTripIn(steps: readonly Step[]): number {
  return Math.min(...stepsAs(steps, 'witness').map(({ exchange }) => exchange.milliseconds));
}

export function resultIn(step: Step | undefined): JsonObject {
  return resultOf(step?.exchange) ?? {};
}

export function paramsOf(step: Step | undefined): JsonObject {
  return objectOf(at(step?.exchange.request.body, 'params')) ?? {};
}

export function noticesIn(step: Step | undefined, method?: string): Json[] {
  const messages = step?.exchange.response?.messages ?? [];
  return messages.filter((message) => (method ? at(message, 'method') === method : at(message, 'method')));
}

export function inputRequestsIn(step: Step | undefined): JsonObject {
  return objectOf(resultIn(step).inputRequests) ?? {};
}

export function toolsIn(opening: readonly Step[]): Json[] {
  return stepsAs(opening, 'tools').flatMap((step) => itemsOf(resultIn(step).tools));
}

export function isFinalStatus(status: Json | undefined): boolean {
  return status === 'completed' || status === 'failed' || status === 'cancelled';
}

/** Follows a JSON Pointer. It also steps into text that holds JSON, as `/content/0/text/id` does. */
export function pointAt(value: Json | undefined, pointer: string): Json | undefined {
  let found = value;
  for (const escaped of pointer.split('/').slice(1)) {
    const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof found === 'string') found = parseJson(found);
    found = Array.isArray(found) ? (/^\d+$/.test(key) ? found[Number(key)] : undefined) : at(found, key);
  }
  return found;
}

/** Each argument that a tool's schema mirrors into a header. */
export function mirroredParams(schema: Json | undefined, path: string[] = []): { header: string; path: string[] }[] {
  return Object.entries(objectOf(at(schema, 'properties')) ?? {}).flatMap(([name, property]) => {
    const header = at(property, 'x-mcp-header');
    const here = [...path, name];
    return typeof header === 'string'
      ? [{ header: `Mcp-Param-${header}`, path: here }]
      : mirroredParams(property, here);
  });
}

export function traceIdOf(step: Step): string {
  return String(at(paramsOf(step), '_meta', 'traceparent')).split('-')[1] ?? '';
}

/** Looks for the id in a span's own field, in OTLP's JSON and its protobuf. The same text in an attribute is no match. */
export function holdsSpanOf(exports: readonly Received[], traceId: string): boolean {
  const bytes = traceId.replace(/../g, (hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const inJson = new RegExp(`"trace_?id"\\s*:\\s*"(?:${traceId}|${btoa(bytes).replaceAll('+', '\\+')})"`, 'i');
  const inProtobuf = `\x0a\x10${bytes}`;
  return exports.some(
    ({ path, body }) => !/\/v1\/(?:logs|metrics)/.test(path) && (inJson.test(body) || body.includes(inProtobuf)),
  );
}
