import type { IncomingMessage, ServerResponse } from 'node:http';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { staged } from '../../knowledge/client-cases.ts';
import { type JsonObject, objectOf } from '../../model/reply.ts';
import type { Party } from '../../model/stage.ts';
import type { HttpRequest } from '../tap/history.ts';
import { readRequest, sendReply } from './http.ts';
import { type Answer, Issuer } from './issuer.ts';
import { requestOf, type Scene } from './scene.ts';
import type { Reply } from './script.ts';

const parties = ['first issuer', 'second issuer'] as const;

/** Stands in front of a staged server that wants a token, and runs its two issuers. */
export class Guard {
  readonly #origin: string;
  readonly #issuers: Issuer[] = [];
  readonly #closers: (() => Promise<void>)[] = [];
  #scene: Scene;
  #hasChanged = false;
  #served: unknown[] = [];
  #interruptions = 0;

  private constructor(origin: string, scene: Scene) {
    this.#origin = origin;
    this.#scene = scene;
  }

  static async open(origin: string, scene: Scene): Promise<Guard> {
    const guard = new Guard(origin, scene);
    for (const index of parties.keys()) {
      const listening = await listenOnLoopback((request, response) => guard.#serveIssuer(index, request, response));
      guard.#issuers.push(new Issuer(listening.origin));
      guard.#closers.push(listening.close);
    }
    return guard;
  }

  watch(scene: Scene): void {
    this.#scene = scene;
    this.#served = [];
    this.#interruptions = 0;
    if (scene.case.continues) return;
    this.#hasChanged = false;
    for (const issuer of this.#issuers) issuer.revokeGrants();
  }

  /** The 401 for a request without a good token. A token in the query is taken, and judged later. */
  challenge({ url, headers }: HttpRequest, { id, method }: JsonObject): Reply | undefined {
    const { signIn } = this.#scene.case;
    if (!signIn) return undefined;
    const inQuery = [...new URL(url, this.#origin).searchParams.values()];
    const tokens = [/^Bearer (.+)/i.exec(String(headers.authorization))?.[1], ...inQuery];
    const isAccepted = (): boolean => tokens.some((token) => this.#issuer.accepts(token));
    if (id !== undefined && isAccepted()) this.#interruptIfDue(method);
    if (isAccepted()) {
      this.#served.push(method);
      return undefined;
    }
    const parameters = [
      'realm="staged"',
      ...(headers.authorization ? ['error="invalid_token"'] : []),
      ...(signIn.wellKnownOnly ? [] : [`resource_metadata="${this.#origin}${staged.namedMetadataPath}"`]),
    ];
    return { status: 401, headers: { 'www-authenticate': `Bearer ${parameters.join(', ')}` }, messages: [] };
  }

  resourceMetadata(path: string): Answer | undefined {
    const isAsked =
      path === staged.namedMetadataPath || /^\/\.well-known\/oauth-protected-resource(?:\/mcp)?$/.test(path);
    if (!isAsked || !this.#scene.case.signIn) return undefined;
    const metadata = { resource: `${this.#origin}/mcp`, authorization_servers: [this.#issuer.origin] };
    return { purpose: 'resource-metadata', status: 200, messages: [metadata] };
  }

  async close(): Promise<void> {
    await Promise.all(this.#closers.map((close) => close()));
  }

  get #issuer(): Issuer {
    return this.#issuers[this.#hasChanged ? 1 : 0] as Issuer;
  }

  /** After the first request. A token expires once more at a call that follows a list, so that the list has another token's. */
  #interruptIfDue(method: unknown): void {
    const afterUse = this.#scene.case.signIn?.afterUse;
    const isSecondDue = afterUse === 'expire' && method === 'tools/call' && this.#served.includes('tools/list');
    if (this.#served.length === 0 || this.#interruptions >= (isSecondDue ? 2 : 1)) return;
    this.#interruptions += isSecondDue ? 2 : 1;
    if (afterUse === 'expire') this.#issuer.expireTokens();
    if (afterUse === 'revoke') this.#issuer.revokeGrants();
    if (afterUse === 'change-issuer') this.#hasChanged = true;
  }

  async #serveIssuer(index: number, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const read = await readRequest(request, response);
    const [issuer, other] = [this.#issuers[index], this.#issuers[1 - index]];
    if (!read || !issuer || !other) return;
    const { pathname, search } = new URL(read.http.url, issuer.origin);
    const params = parametersIn(read.body || search);
    const answer = issuer.answer(pathname, params, this.#scene.case.signIn ?? {}, other.origin);
    recordAnswer(this.#scene, parties[index] as Party, requestOf(read.http, issuer.origin, params), answer);
    sendReply(response, answer);
  }
}

export function recordAnswer(scene: Scene, party: Party, request: ReturnType<typeof requestOf>, answer: Answer): void {
  const { purpose, status, headers = {}, messages, wrongVerifier } = answer;
  scene.record(purpose, {
    party,
    purpose,
    wrongVerifier,
    request,
    response: { status, headers, messages, text: null },
  });
}

function parametersIn(text: string): JsonObject {
  if (!text.trimStart().startsWith('{')) return Object.fromEntries(new URLSearchParams(text));
  return objectOf(JSON.parse(text)) ?? {};
}
