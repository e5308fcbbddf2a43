import type { LiveEndpoint } from '../../model/endpoint.ts';
import type { Plan } from '../../model/plan.ts';
import { at } from '../../model/reply.ts';
import { type Step, toolsIn } from '../../model/scenario.ts';
import type { Json, Work } from '../../model/vocabulary.ts';
import { isSecretName } from '../secrets/redact-shapes.ts';
import type { Connection, NetworkOptions } from '../wire/types.ts';
import { Wire } from '../wire/wire.ts';
import type { Intent, Who } from './intents.ts';
import { filled, type Values } from './placeholders.ts';

const defaultTimeoutSeconds = 30;
const mostStderr = 8 << 20;

export interface Target {
  /** With its variables resolved. */
  live: LiveEndpoint;
  network?: NetworkOptions;
  /** The values of its variables that must stay out of the record. */
  secrets: string[];
}

/** What every scenario of one run shares: who can speak, the open connections, and all that was sent. */
export class Run {
  readonly steps: Step[] = [];
  readonly opening: Step[] = [];
  readonly began = performance.now();
  readonly timeout: number;
  stderr = '';
  readonly #wires = new Map<string, Wire>();
  readonly #kept = new Map<Wire, Promise<Connection>>();

  constructor(
    readonly plan: Plan,
    readonly target: Target,
    readonly values: Values,
    readonly work: Work,
  ) {
    this.timeout = (plan.timeoutSeconds ?? defaultTimeoutSeconds) * 1000;
  }

  get isHttp(): boolean {
    return 'url' in this.target.live;
  }

  schemaOf(tool: string): Json | undefined {
    return at(
      toolsIn(this.opening).find((each) => at(each, 'name') === tool),
      'inputSchema',
    );
  }

  wire({ who = 'first', via }: Pick<Intent, 'who' | 'via'>): Wire {
    const key = `${who} ${via?.url}`;
    const wire =
      this.#wires.get(key) ??
      new Wire(this.endpointOf(who, via?.url), {
        signal: this.work.signal,
        timeout: this.timeout,
        secrets: this.target.secrets,
        network: this.#isOwnOrigin(via?.url) ? this.target.network : { ca: this.target.network?.ca },
        onStderr: (chunk) => {
          if (this.stderr.length < mostStderr) this.stderr += chunk;
        },
      });
    this.#wires.set(key, wire);
    return wire;
  }

  /** The socket or process that this wire keeps for the whole run. */
  kept(wire: Wire): Promise<Connection> {
    const connection = this.#kept.get(wire) ?? wire.connect();
    this.#kept.set(wire, connection);
    return connection;
  }

  /** The endpoint's own credentials stand in for a first identity only where the plan has none. */
  endpointOf(who: Who, address?: string): LiveEndpoint {
    const { live } = this.target;
    const [first, second] = Object.values(this.plan.identities ?? {});
    const credentials = { first, second, anonymous: undefined, ...this.plan.tokens }[who];
    const { headers = {}, env = {} } = credentials ?? {};
    if (!('url' in live)) return { ...live, env: { ...live.env, ...filled(env, this.values) } };
    const url = address ? filled(address, this.values) : live.url;
    const own = this.#isOwnOrigin(address) ? Object.entries(live.headers ?? {}) : [];
    const identifying = Object.keys(first?.headers ?? {}).map((name) => name.toLowerCase());
    const isShared = (name: string): boolean => !isSecretName(name) && !identifying.includes(name.toLowerCase());
    const inherited = own.filter(([name]) => (who === 'first' && !first) || isShared(name));
    return { url, headers: { ...Object.fromEntries(inherited), ...filled(headers, this.values) } };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#wires.values()].map((wire) => wire.close()));
  }

  #isOwnOrigin(address: string | undefined): boolean {
    const { live } = this.target;
    return !address || ('url' in live && new URL(filled(address, this.values)).origin === new URL(live.url).origin);
  }
}
