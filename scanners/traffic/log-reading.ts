import { UserError } from '../../model/errors.ts';
import type { Fingerprints, Opener, Recording } from '../../model/recording.ts';
import { dayMilliseconds } from '../../model/time.ts';
import { type Call, eraOf } from './call.ts';
import { Callers } from './callers.ts';
import { Counted, fingerprint } from './counted.ts';
import { instant, Tally } from './tally.ts';
import { Unread } from './unread.ts';

const mostTargets = 10_000;
const mostTraced = 2_000_000;
/** A longer stretch with no line at all is taken for a missing piece of the log, and not for silence. */
const longestSilence = 7 * dayMilliseconds;
const beforeMcp = Date.parse('2024-01-01');

/** Where a log says that calls went. Any part may be empty. */
export interface Address {
  scheme: string;
  host: string;
  path: string;
  service: string;
}

export interface Target {
  address: Address;
  /** The address as one text. */
  name: string;
  tally: Tally;
  counted: Counted;
  repeats: number;
  /** Something other than "not found" was answered, so a server is there. */
  answered: boolean;
  /** More than a registered server's path shows that it is MCP, which may be any other host's path too. */
  showsMcp: boolean;
  /** Some call, new or counted before, was not shown to be modern. */
  mayBeLegacy: boolean;
  /** The log is the server's or a gateway's, and not one client's, so silence in it means something. */
  seesAll: boolean;
}

export interface ReadingOptions {
  now: number;
  fields: Record<string, string>;
  /** Of registered servers. A POST to one is a call even where the log shows nothing else of MCP. */
  paths: ReadonlySet<string>;
  countedLines(address: Address): Fingerprints[];
  findSession?: (digest: string) => Opener | undefined;
}

/** What has been made of one log so far. */
export class LogReading {
  readonly options: ReadingOptions;
  readonly callers: Callers;
  readonly targets: Target[] = [];
  readonly skipped = { broken: 0, undated: 0, foreign: 0, own: 0 };
  readonly unread = new Unread();
  /** False for what one client recorded, such as a browser. */
  seesAll = true;
  readonly #targets = new Map<string, Map<string, Target>>();
  readonly #days = new Map<number, { from: number; to: number }>();
  #traced = 0;

  constructor(options: ReadingOptions) {
    this.options = options;
    this.callers = new Callers(options.findSession);
  }

  /** Counts a line that could not be read. */
  skip(text?: string): void {
    this.skipped.broken++;
    this.unread.add(text);
  }

  /** Notes that the log was being written then. False, and counted as undated, for a time that cannot be right. */
  covers(at: number, text?: string): boolean {
    if (!(at >= beforeMcp && at <= this.options.now + dayMilliseconds)) {
      this.skipped.undated++;
      this.unread.add(text);
      return false;
    }
    const number = Math.floor(at / dayMilliseconds);
    const day = this.#days.get(number);
    if (!day) this.#days.set(number, { from: at, to: at });
    else if (at > day.to) day.to = at;
    else if (at < day.from) day.from = at;
    return true;
  }

  target(scheme: string, host: string, path: string, service = ''): Target {
    const place = service ? `${host} ${service}` : host;
    const found = this.#targets.get(place)?.get(path);
    if (found) return found;
    if (this.targets.length === mostTargets) {
      throw new UserError(`The log names more than ${mostTargets.toLocaleString('en-US')} servers: split it by host.`);
    }
    const address = { scheme, host, path, service };
    const counted = new Counted(this.options.countedLines(address));
    const target = {
      address,
      name: place + path,
      counted,
      tally: new Tally(),
      repeats: 0,
      answered: false,
      showsMcp: false,
      mayBeLegacy: false,
      seesAll: false,
    };
    this.#targets.set(place, (this.#targets.get(place) ?? new Map()).set(path, target));
    this.targets.push(target);
    return target;
  }

  /** `text` is the same wherever this request is logged again. */
  addRequest(target: Target, call: Call, text: string): void {
    target.seesAll = this.seesAll;
    target.answered ||= call.code !== null || (call.status !== 404 && call.status !== 405);
    if (!this.admits(target, call)) return;
    if (!target.counted.isNew(call.at, fingerprint(call.at, text))) target.repeats++;
    else {
      if (call.traceId !== null && !this.keepsTrace()) call.traceId = null;
      target.tally.add(call);
    }
  }

  /** Names the caller. False, and counted, for this product's own requests. */
  admits(target: Target, call: Call): boolean {
    const isUse = this.callers.identify(call, target.name);
    if (isUse) target.mayBeLegacy ||= eraOf(call) !== 'modern';
    else this.skipped.own++;
    return isUse;
  }

  keepsTrace(): boolean {
    return this.#traced++ < mostTraced;
  }

  periods(): Recording['periods'] {
    const periods: { from: number; to: number }[] = [];
    for (const day of [...this.#days.values()].sort((left, right) => left.from - right.from)) {
      const last = periods.at(-1);
      if (last && day.from - last.to <= longestSilence) last.to = day.to;
      else periods.push({ ...day });
    }
    return periods.map(({ from, to }) => ({ from: instant(from), to: instant(to) }));
  }
}
