import { compareText } from '../../model/lists.ts';
import {
  handshakeOf,
  type List,
  lists,
  mainList,
  type Step,
  successOf,
  supersededMark,
  type Walk,
} from '../../model/probe-steps.ts';
import { at, itemsOf, type JsonObject, objectOf } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';

/** What the checks need to know beside the exchanges. */
export interface Circumstances {
  /** Headers were sent that the user or a sign-in supplied. */
  sentHeaders?: boolean;
  /** The address or a client certificate may be what let the probe in. */
  hasOtherCredential?: boolean;
  isPublicHttps?: boolean;
  /** The user says that the server uses OAuth. */
  expectsOAuth?: boolean;
}

/** The exchanges of one probe, looked up by step. */
export class Evidence {
  /** Ordered by id, so that a report does not depend on which request was quicker. */
  readonly exchanges: Exchange[];
  readonly discovered: JsonObject | undefined;
  /** The `initialize` requests that succeeded, the opening one first. */
  readonly handshakes: Exchange[];
  readonly #byId: Map<string, Exchange>;

  constructor(
    exchanges: readonly Exchange[],
    readonly circumstances: Circumstances = {},
  ) {
    this.exchanges = sortedById(exchanges.filter(({ id }) => !id.endsWith(supersededMark)));
    this.#byId = new Map(this.exchanges.map((exchange) => [exchange.id, exchange]));
    this.discovered = successOf(this.get('discover'));
    this.handshakes = this.startingWith('initialize').filter(handshakeOf);
  }

  get(step: Step): Exchange | undefined {
    return this.#byId.get(step);
  }

  startingWith(prefix: string): Exchange[] {
    return this.exchanges.filter(({ id }) => id.startsWith(prefix));
  }

  get isHttp(): boolean {
    return this.exchanges.some(({ request }) => request.url !== null);
  }

  /** Those that `server/discover` declares. */
  get capabilities(): JsonObject {
    return objectOf(this.discovered?.capabilities) ?? {};
  }

  get legacyCapabilities(): JsonObject {
    return objectOf(handshakeOf(this.handshakes[0])?.capabilities) ?? {};
  }

  get mainList(): List | undefined {
    return mainList(this.capabilities);
  }

  /** The valid request that the varied ones are compared with. */
  get control(): Exchange | undefined {
    return this.get(this.mainList ? `${this.mainList.method}.page.1` : 'discover');
  }

  pages(walk: Walk): Exchange[] {
    return this.startingWith(`${walk}.page.`);
  }

  items(walk: Walk, key: List['key']): Json[] {
    return this.pages(walk).flatMap((page) => itemsOf(successOf(page)?.[key]));
  }

  /** Whether the walk reached its last page. */
  isWhole(walk: Walk): boolean {
    const last = successOf(this.pages(walk).at(-1));
    return last !== undefined && typeof at(last, 'nextCursor') !== 'string';
  }

  /** Discover, every page of a declared list, and a resource that was read. */
  get cacheable(): Exchange[] {
    const pages = lists.flatMap(({ method, capability }) => (this.capabilities[capability] ? this.pages(method) : []));
    return [this.get('discover'), ...pages, this.get('read-resource')]
      .filter((each) => each !== undefined)
      .filter(successOf);
  }
}

export function sortedById(exchanges: readonly Exchange[]): Exchange[] {
  const keyOf = ({ id }: Exchange): string => id.replace(/\d+$/, (number) => number.padStart(4, '0'));
  return exchanges.toSorted((left, right) => compareText(keyOf(left), keyOf(right)));
}
