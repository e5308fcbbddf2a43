import { UserError } from '../../model/errors.ts';
import { append } from '../../model/lists.ts';
import type { CallerSums, CallKind, HopBlock, KindSums, Opener, Outcome, Recording } from '../../model/recording.ts';
import { dayMilliseconds, dayOf } from '../../model/time.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Feature, Instant } from '../../model/vocabulary.ts';
import { redactText } from '../secrets/redact.ts';
import { type Call, eraOf, eraOfRevision, isRetiredCode, outcomeOf, retiredMethods } from './call.ts';
import { HopWriter } from './hops.ts';

const mostCallers = 20_000;
const mostKinds = 2_000;
/** Logs order a request and its follow-up only this well. */
export const clockSlack = 1_000;
const fallbackWindow = 120_000;

/** One caller under one revision. Times are milliseconds, and 0 for never. */
interface Pairing extends Opener {
  /** The same names, made safe to store. */
  shown: Opener;
  era: TrafficTotal['era'];
  /** Its `server/discover` calls are summed apart, since they only ask. */
  asks: boolean;
  firstAt: number;
  lastAt: number;
  servedAt: number;
  refusedAt: number;
  rejectedAt: number;
  initializedAt: number;
  days: Map<number, number>;
  features: Map<Feature, number>;
  retired: Map<string, { calls: number; lastAt: number }>;
}

interface Kind extends Omit<KindSums, keyof CallKind> {
  shown: CallKind;
}

export function instant(time: number): Instant {
  return new Date(time).toISOString();
}

/** Self-declared text, cut short and without anything that looks like a secret. */
export function storable(text: string | null): string | null {
  return text === null ? null : redactText(text.slice(0, 1000)).slice(0, 120);
}

/** Sums the calls to one server. */
export class Tally {
  calls = 0;
  readonly #pairings = new Map<string | null, Pairing[]>();
  readonly #kinds = new Map<string | null, Map<string | null, Kind[]>>();
  readonly #hops = new HopWriter(16);
  #pairingCount = 0;
  #kindCount = 0;

  add(call: Call): void {
    const { at, method, code, milliseconds } = call;
    const outcome = outcomeOf(call);
    const kind = this.#kindOf(call, outcome);
    const pairing = this.#count(call, 1);
    kind.calls++;
    if (milliseconds !== null) {
      kind.timed++;
      kind.milliseconds += milliseconds;
    }
    if (outcome === 'served' || outcome === 'tool') {
      pairing.servedAt = Math.max(pairing.servedAt, at);
      if (method === 'initialize') pairing.initializedAt = Math.max(pairing.initializedAt, at);
    } else if (outcome === 'negotiation') pairing.refusedAt = Math.max(pairing.refusedAt, at);
    else if (outcome === 'rejected') pairing.rejectedAt = Math.max(pairing.rejectedAt, at);

    for (const feature of call.features) use(pairing, feature, at);
    if (method === 'initialize') use(pairing, 'handshake', at);
    if (call.session !== null && !call.features.includes('http-sse')) use(pairing, 'sessions', at);
    const retired = retiredMethods.get(method);
    if (retired) useRetired(pairing, retired, String(method), at);
    if (isRetiredCode(code)) useRetired(pairing, 'retired-error-codes', String(code), at);
    if (call.traceId !== null) this.#hops.add(call.traceId, at, milliseconds, pairing.shown, kind.shown);
  }

  /** Moves a call that an earlier import counted without a name to the caller that is now known. */
  rename(call: Call): void {
    this.add(call);
    this.#kindOf(call, outcomeOf(call)).calls--;
    this.#count({ ...call, caller: null, callerVersion: null }, -1);
  }

  takeHops(): HopBlock[] {
    return this.#hops.take();
  }

  sums(): Pick<Recording, 'callers' | 'kinds'> {
    const kinds = [...this.#kinds.values()].flatMap((tools) => [...tools.values()].flat());
    return {
      callers: [...this.#pairings.values()].flatMap((own) => own.filter((each) => !fellBack(each, own)).map(sumsOf)),
      kinds: kinds.map(({ shown, ...sums }) => ({ ...shown, ...sums })),
    };
  }

  #count(call: Call, calls: number): Pairing {
    const pairing = this.#pairingOf(call);
    const day = Math.floor(call.at / dayMilliseconds);
    pairing.days.set(day, (pairing.days.get(day) ?? 0) + calls);
    if (call.at < pairing.firstAt) pairing.firstAt = call.at;
    if (call.at > pairing.lastAt) pairing.lastAt = call.at;
    this.calls += calls;
    return pairing;
  }

  #pairingOf(call: Call): Pairing {
    const { caller, callerVersion, at } = call;
    const era = eraOf(call);
    const revision = eraOfRevision(call.revision) === era ? call.revision : null;
    const asks = call.method === 'server/discover';
    for (const each of this.#pairings.get(caller) ?? []) {
      if (
        each.revision === revision &&
        each.callerVersion === callerVersion &&
        each.era === era &&
        each.asks === asks
      ) {
        return each;
      }
    }
    if (++this.#pairingCount > mostCallers) {
      throw new UserError(
        `One server has more than ${mostCallers.toLocaleString('en-US')} different callers and versions.`,
      );
    }
    const pairing: Pairing = {
      caller,
      callerVersion,
      revision,
      shown: { caller: storable(caller), callerVersion: storable(callerVersion), revision },
      era,
      asks,
      firstAt: at,
      lastAt: at,
      servedAt: 0,
      refusedAt: 0,
      rejectedAt: 0,
      initializedAt: 0,
      days: new Map(),
      features: new Map(),
      retired: new Map(),
    };
    append(this.#pairings, caller, pairing);
    return pairing;
  }

  #kindOf(call: Call, outcome: Outcome): Kind {
    const { status, code, method } = call;
    // On other methods the name is a resource's address or a task's id, which are arguments.
    const tool = method === 'tools/call' ? call.tool : null;
    for (const each of this.#kinds.get(method)?.get(tool) ?? []) {
      if (each.shown.status === status && each.shown.code === code && each.shown.outcome === outcome) return each;
    }
    if (this.#kindCount >= mostKinds && (method !== null || code !== null)) {
      return this.#kindOf({ ...call, method: null, code: null }, outcome);
    }
    const shown = { method: storable(method), tool: storable(tool), status, code, outcome };
    const kind = { shown, calls: 0, milliseconds: 0, timed: 0 };
    const tools = this.#kinds.get(method) ?? new Map();
    this.#kinds.set(method, tools);
    append(tools, tool, kind);
    this.#kindCount++;
    return kind;
  }
}

function use({ features }: Pairing, feature: Feature, at: number): void {
  if (at > (features.get(feature) ?? 0)) features.set(feature, at);
}

function useRetired(pairing: Pairing, feature: Feature, name: string, at: number): void {
  use(pairing, feature, at);
  const { calls = 0, lastAt = 0 } = pairing.retired.get(name) ?? {};
  pairing.retired.set(name, { calls: calls + 1, lastAt: Math.max(lastAt, at) });
}

/** A client that asks, and then initializes, has a working legacy pairing: its question was no modern call. */
function fellBack(asking: Pairing, own: readonly Pairing[]): boolean {
  if (!asking.asks) return false;
  const same = own.filter(({ callerVersion, asks }) => !asks && callerVersion === asking.callerVersion);
  if (asking.refusedAt === 0 && same.some(({ era }) => era === 'modern')) return false;
  const askedAt = asking.refusedAt || asking.lastAt;
  return same.some((each) => each.initializedAt >= askedAt - clockSlack && each.firstAt <= askedAt + fallbackWindow);
}

function sumsOf(pairing: Pairing): CallerSums {
  const { shown, era, asks, servedAt, rejectedAt, days } = pairing;
  // A bare 400 is one bad request where others were served within the day, and a refusal where none was.
  const refusedAt = Math.max(pairing.refusedAt, rejectedAt - servedAt > dayMilliseconds ? rejectedAt : 0);
  return {
    total: {
      ...shown,
      era,
      calls: [...days.values()].reduce((sum, calls) => sum + calls),
      firstAt: instant(pairing.firstAt),
      lastAt: instant(pairing.lastAt),
      lastServedAt: servedAt && !asks ? instant(servedAt) : null,
      lastRefusedAt: refusedAt ? instant(refusedAt) : null,
      features: [...pairing.features].map(([feature, at]) => ({ feature, lastAt: instant(at) })),
    },
    days: [...days].map(([day, calls]) => [dayOf(instant(day * dayMilliseconds)), calls]),
    retired: [...pairing.retired].map(([name, { calls, lastAt }]) => ({ name, calls, lastAt: instant(lastAt) })),
  };
}
