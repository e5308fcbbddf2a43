import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Section } from '../../model/plan.ts';
import { at, type JsonObject, parseJson } from '../../model/reply.ts';
import { endingOf, mirroredParams, pointAt, resultIn, type Step, stepsAs, type Trial } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { headerValue, type Message, modernRequest } from '../wire/messages.ts';
import type { Connection, WireRequest } from '../wire/types.ts';
import { describeIntent, type Intent, type Intents } from './intents.ts';
import { filled } from './placeholders.ts';
import type { Run } from './run.ts';

const longWait = 2000;

export interface Sending extends Pick<WireRequest, 'signal' | 'onMessage' | 'onSent' | 'headers'> {
  handle?: Json;
  /** A new one unless given. */
  unique?: string;
  /** Laid over the request's params. */
  params?: JsonObject;
  capabilities?: JsonObject;
  /** Unless given, each request takes a new socket, and all share one process. */
  connection?: 'kept' | 'new';
}

export interface Witnessed {
  witness?: Call;
  at?: string;
  settleSeconds?: number;
}

/** A number, the length of a list, or the only number in a text such as "1,204 orders". */
function countIn(found: Json | undefined): number | null {
  const value = typeof found === 'string' ? (parseJson(found) ?? found) : found;
  if (Array.isArray(value)) return value.length;
  if (typeof value === 'number') return value;
  const [only, another] = (typeof found === 'string' && found.match(/\d+(?:,\d{3})*/g)) || [];
  return only && !another ? Number(only.replaceAll(',', '')) : null;
}

/** Sends the requests of one entry of the plan. It can send only what the entry's intents name. */
export class Stage<Name extends Section = Section> {
  constructor(
    readonly run: Run,
    readonly id: string,
    readonly intents: Intents,
    readonly trial: Pick<Trial<Name>, 'steps' | 'problem' | 'spans' | 'downstream'>,
  ) {}

  has(role: string): boolean {
    return Boolean(this.intents[role]);
  }

  replicaRoles(): string[] {
    return Object.keys(this.intents).filter((role) => role.startsWith('replica-'));
  }

  intent(role: string): Intent {
    const intent = this.intents[role];
    if (!intent) throw new Error(`The dry run of ${this.id} does not list "${role}".`);
    return intent;
  }

  /** The method and params of a role, in either era. */
  request(role: string, { handle = '', unique = randomUUID() }: Sending = {}): [string, JsonObject] {
    const { what } = this.intent(role);
    const values = { ...this.run.values, '${handle}': handle, '${unique}': unique };
    if (typeof what === 'string') return [what, {}];
    if ('resource' in what) return ['resources/read', { uri: filled(what.resource, values) }];
    return ['tools/call', { name: what.tool, arguments: filled(what.arguments ?? {}, values) }];
  }

  message(role: string, sending: Sending = {}): Message {
    const [method, named] = this.request(role, sending);
    const params = { ...named, ...sending.params };
    const { body, headers } = modernRequest(method, params, { capabilities: sending.capabilities });
    for (const { header, path } of mirroredParams(this.run.schemaOf(String(params.name)))) {
      const value = at(params.arguments, ...path);
      if (value != null) headers[header] = headerValue(String(value));
    }
    return { body, headers: { ...headers, ...sending.headers } };
  }

  async send(role: string, sending: Sending = {}, message = this.message(role, sending)): Promise<Step> {
    const wire = this.run.wire(this.intent(role));
    const isKept = sending.connection ? sending.connection === 'kept' : !this.run.isHttp;
    const connection = await (isKept ? this.run.kept(wire) : wire.connect());
    try {
      const { signal, onMessage, onSent } = sending;
      return await this.sendOn(connection, role, { ...message, signal, onMessage, onSent });
    } finally {
      if (!isKept) await connection.close();
    }
  }

  async sendOn(connection: Connection, role: string, request: Omit<WireRequest, 'id'>): Promise<Step> {
    const { run, trial } = this;
    if (!request.cleanUp) run.work.signal.throwIfAborted();
    const call = describeIntent(`${this.id}.${role}`, this.intent(role), run.plan);
    const sentAt = performance.now() - run.began;
    const exchange = await connection.send({ ...request, id: call.id });
    exchange.id = `${call.id}.${stepsAs(trial.steps, role).length + 1}`;
    const step: Step = { role, call, exchange, ending: endingOf(exchange), sentAt };
    trial.steps.push(step);
    run.steps.push(step);
    return step;
  }

  /** Notes the first reason why the scenario cannot go on. */
  stop(problem: string): void {
    this.trial.problem ??= problem;
  }

  wait(milliseconds: number): Promise<void> {
    if (milliseconds > longWait)
      this.run.work.progress({ message: `${this.id}: waiting ${Math.round(milliseconds / 1000)} s` });
    return sleep(Math.max(0, milliseconds), undefined, { signal: this.run.work.signal });
  }

  /** The witness's count, or null. */
  async count({ at: pointer = '' }: Witnessed): Promise<number | null> {
    const step = await this.send('witness');
    if (step.ending !== 'complete') return null;
    const count = countIn(pointAt(resultIn(step), pointer));
    if (count === null) this.stop(`The pointer ${pointer} finds no number or list in the witness's result.`);
    return count;
  }

  /** Whether the witness can be read, and holds still while nothing is sent. True where there is none. */
  async witnessIsQuiet(entry: Witnessed): Promise<boolean> {
    if (!entry.witness) return true;
    const [before, after] = [await this.count(entry), await this.count(entry)];
    if (before === null || after === null) return false;
    if (before !== after)
      this.stop('The witness changed while nothing was sent: give one that counts only these calls.');
    return before === after;
  }

  /** Notes on the step that `act` gives how far the witness rose meanwhile. */
  async witnessed(entry: Witnessed, act: () => Promise<Step>): Promise<Step> {
    if (!entry.witness) return act();
    const before = await this.count(entry);
    const step = await act();
    if (entry.settleSeconds) await this.wait(entry.settleSeconds * 1000);
    const after = await this.count(entry);
    step.effect = before === null || after === null ? null : after - before;
    return step;
  }
}
