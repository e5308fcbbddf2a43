import { type CaseId, clientCases } from '../../knowledge/client-cases.ts';
import { at, resultOf } from '../../model/reply.ts';
import type { Run, StageTransport, Turn } from '../../model/stage.ts';
import type { Json } from '../../model/vocabulary.ts';
import { type Outcome, unknown } from '../checks/outcome.ts';

/** The cases that a client has been through. `dual` is the control: what the client does when nothing is amiss. */
export interface Trial {
  transport: StageTransport;
  runs: { dual: Run } & Partial<Record<CaseId, Run>>;
}

export type StageCheck = (trial: Trial) => Outcome;

export function notExercised(why: string, ...turns: (Turn | undefined)[]): Outcome {
  return unknown(`Not exercised: ${why}.`, ...turns);
}

export function notReached(id: CaseId): Outcome {
  return notExercised(`the client did not reach the case "${clientCases[id].title}"`);
}

export const callsNoTool = notExercised('the client called no tool; have it call echo, or each tool that it finds');

/** Its MCP requests, of one method if that is given. */
export function requestsIn(run: Run | undefined, method?: string): Turn[] {
  return run?.turns.filter(({ facts }) => facts?.isRequest && (!method || facts.method === method)) ?? [];
}

export function isOpening({ facts }: Turn): boolean {
  return facts?.method === 'initialize' || facts?.method === 'server/discover';
}

export function isModern({ facts }: Turn): boolean {
  return facts?.era === 'modern';
}

/** The requests that were answered with a result, beyond the opening. */
export function workIn(run: Run | undefined): Turn[] {
  return requestsIn(run).filter((turn) => !isOpening(turn) && resultOf(turn));
}

export function after(run: Run, turn: Turn): Turn[] {
  return run.turns.slice(run.turns.indexOf(turn) + 1);
}

export function paramOf(turn: Turn | undefined, ...path: string[]): Json | undefined {
  return at(turn?.request.body, 'params', ...path);
}

export function idOf(turn: Turn): Json | undefined {
  return at(turn.request.body, 'id');
}

export function endedWell({ ending }: Run): boolean {
  return ending.kind === 'finished' || ending.kind === 'left';
}

/** A command does the same on every run, so its runs can be compared. A person's host does not. */
export function isScripted({ ending }: Run): boolean {
  return ending.kind !== 'left';
}

/** The method, and what it is asked of. */
export function subjectOf(turn: Turn): string {
  return JSON.stringify([turn.facts?.method, paramOf(turn, 'name') ?? paramOf(turn, 'uri') ?? paramOf(turn, 'cursor')]);
}

export function requestsLike(run: Run | undefined, turn: Turn): Turn[] {
  const subject = subjectOf(turn);
  return requestsIn(run).filter((each) => subjectOf(each) === subject);
}

/** Sooner than a person could ask again. */
const automaticMilliseconds = 3_000;

/** The request sent again because of what happened to `turn`, rather than because the client would have anyway. */
export function repeatOf({ runs }: Trial, run: Run, turn: Turn): Turn | undefined {
  const alike = requestsLike(run, turn);
  const later = alike.slice(alike.indexOf(turn) + 1);
  const next = later.find((each) => isSame(paramOf(each, 'arguments'), paramOf(turn, 'arguments'))) ?? later[0];
  if (!next) return undefined;
  const isExtra = isScripted(run)
    ? alike.length > requestsLike(runs.dual, turn).length
    : next.at - turn.at < automaticMilliseconds;
  return isExtra ? next : undefined;
}

/** Equal as JSON, whatever the order of keys. */
export function isSame(left: Json | undefined, right: Json | undefined): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return left === right;
  const [ours, theirs] = [Object.entries(left), new Map(Object.entries(right))];
  return ours.length === theirs.size && ours.every(([key, value]) => isSame(value, theirs.get(key)));
}

/** It asked for every method here that it asks for in the control. */
export function wentAsFar({ runs }: Trial, run: Run): boolean {
  const asked = new Set(requestsIn(run).map(({ facts }) => facts?.method));
  return workIn(runs.dual).every(({ facts }) => asked.has(facts?.method));
}
