import type { ClientCase } from '../../knowledge/client-cases.ts';
import { lastLegacyRevision, legacyRevisions, modernRevision } from '../../knowledge/revisions.ts';
import { productName, productVersion } from '../../model/product.ts';
import { at, errorCodes, type JsonObject, metaPrefix, tasksExtension } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import { InputFlow, TaskFlow } from './flows.ts';
import { capabilities, offered } from './offer.ts';

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  messages: JsonObject[];
  /** Without it the reply is plain JSON. `cut` ends the stream, or on stdio the process, before any answer. */
  stream?: 'whole' | 'open' | 'cut';
  /** The cut takes the connection, before any header. */
  drops?: boolean;
}

const serverInfo = { name: `${productName}-stage`, version: productVersion };
const futureRevision = '2099-01-01';
const anHour = 3_600_000;
const cacheable = /\/list$|^resources\/read$/;

/**
 * What one staged server answers, on any transport. It serves a malformed request where it can,
 * so that one fault of a client does not hide the others.
 */
export class Script {
  readonly #case: ClientCase;
  readonly #origin: string;
  readonly #flow: InputFlow | TaskFlow | undefined;
  #hasCut = false;

  constructor(staged: ClientCase, origin: string) {
    this.#case = staged;
    this.#origin = origin;
    this.#flow = staged.twist === 'input' ? new InputFlow() : staged.twist === 'tasks' ? new TaskFlow() : undefined;
  }

  reply(message: JsonObject, isModern: boolean): Reply {
    const { id, method, params } = message;
    if (id === undefined || typeof method !== 'string') return { status: 202, messages: [] };
    const refusal = this.#refusal(id, isModern, params);
    if (refusal) return refusal;
    if (isModern && this.#cuts(method)) {
      this.#hasCut = true;
      return {
        status: 200,
        messages: method === 'subscriptions/listen' ? [acknowledgement(message)] : [],
        stream: 'cut',
        drops: this.#case.twist === 'drop-write',
      };
    }
    if (isModern && method === 'subscriptions/listen') return this.#listen(message);
    const result = isModern ? this.#modern(method, params) : this.#legacy(method, params);
    if (!result)
      return failure(isModern ? 404 : 200, id, { code: errorCodes.methodNotFound, message: 'Method not found' });
    const answer = { jsonrpc: '2.0', id, result };
    if (method === 'initialize') return { status: 200, headers: { 'mcp-session-id': 'staged' }, messages: [answer] };
    if (this.#case.twist !== 'streams') return { status: 200, messages: [answer] };
    const progressToken = at(params, '_meta', 'progressToken') ?? 'staged';
    const progress = { jsonrpc: '2.0', method: 'notifications/progress', params: { progressToken, progress: 1 } };
    return { status: 200, messages: method === 'server/discover' ? [answer] : [progress, answer], stream: 'whole' };
  }

  #refusal(id: Json, isModern: boolean, params: Json | undefined): Reply | undefined {
    const { speaks, refusal } = this.#case;
    if (speaks === 'both' || speaks === (isModern ? 'modern' : 'legacy')) return undefined;
    if (refusal === 'bare') return { status: 400, messages: [] };
    if (refusal)
      return failure(refusal === -32000 ? 400 : 200, id, { code: refusal, message: 'Server not initialized' });
    const requested = at(params, '_meta', `${metaPrefix}protocolVersion`) ?? at(params, 'protocolVersion') ?? '';
    const data = { supported: [speaks === 'future' ? futureRevision : modernRevision], requested };
    return failure(400, id, { code: errorCodes.unsupportedVersion, message: 'Unsupported protocol version', data });
  }

  #cuts(method: string): boolean {
    const { twist } = this.#case;
    if (this.#hasCut) return false;
    if (twist === 'cut-read') return cacheable.test(method) || method === 'tools/call';
    return method === (twist?.endsWith('-write') ? 'tools/call' : twist === 'restart' ? 'subscriptions/listen' : null);
  }

  #listen(message: JsonObject): Reply {
    const isTold = this.#case.twist === 'lists' && at(message, 'params', 'notifications', 'toolsListChanged');
    const notices = isTold ? [onSubscription(message, 'notifications/tools/list_changed')] : [];
    return { status: 200, messages: [acknowledgement(message), ...notices], stream: 'open' };
  }

  #legacy(method: string, params: Json | undefined): JsonObject | undefined {
    if (method !== 'initialize') return offered(method, params, undefined, this.#origin);
    const protocolVersion =
      legacyRevisions.find((each) => each === at(params, 'protocolVersion')) ?? lastLegacyRevision;
    return { protocolVersion, capabilities, serverInfo };
  }

  #modern(method: string, params: Json | undefined): JsonObject | undefined {
    const { twist, signIn } = this.#case;
    if (method === 'server/discover') {
      return {
        resultType: 'complete',
        supportedVersions: [modernRevision],
        capabilities: { ...capabilities, extensions: { [tasksExtension]: {} } },
        ttlMs: 0,
        cacheScope: 'public',
        _meta: { [`${metaPrefix}serverInfo`]: serverInfo },
      };
    }
    const ofFlow = this.#flow?.result(method, params);
    if (ofFlow) return { resultType: 'complete', ...ofFlow };
    const result = offered(method, params, twist, this.#origin);
    const isKept = twist === 'lists' || twist === 'input' || signIn;
    const hints = cacheable.test(method) && { ttlMs: isKept ? anHour : 0, cacheScope: signIn ? 'private' : 'public' };
    return result && { resultType: twist === 'odd-result' ? 'staged_unknown' : 'complete', ...result, ...hints };
  }
}

function failure(status: number, id: Json, error: JsonObject): Reply {
  return { status, messages: [{ jsonrpc: '2.0', id, error }] };
}

function onSubscription({ id = null }: JsonObject, method: string, params: JsonObject = {}): JsonObject {
  return { jsonrpc: '2.0', method, params: { _meta: { [`${metaPrefix}subscriptionId`]: id }, ...params } };
}

function acknowledgement(listen: JsonObject): JsonObject {
  const notifications = at(listen, 'params', 'notifications') ?? {};
  return onSubscription(listen, 'notifications/subscriptions/acknowledged', { notifications });
}
