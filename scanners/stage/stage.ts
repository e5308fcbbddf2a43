import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { type Listening, listenOnLoopback } from '../../demo/servers/loopback.ts';
import type { CaseId } from '../../knowledge/client-cases.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import type { StageTransport } from '../../model/stage.ts';
import type { HttpRequest } from '../tap/history.ts';
import { lineSplitter } from '../traffic/log-file.ts';
import { messagesIn, sessionInQuery } from '../traffic/messages.ts';
import { Guard, recordAnswer } from './guard.ts';
import { eventsOf, readRequest, sendReply, streamHeaders } from './http.ts';
import { type Answer, notFound } from './issuer.ts';
import { requestOf, Scene } from './scene.ts';
import { openStdioDoor, type StdioDoor } from './stdio-door.ts';

const schema: Answer = { purpose: 'schema', status: 200, messages: [{ type: 'string' }] };

/** One address on loopback, at which cases are played one after another. */
export class Stage {
  #listening!: Listening;
  #door: StdioDoor | undefined;
  #guard: Guard | undefined;
  #scene: Scene | undefined;
  #processes = 0;
  /** Open HTTP+SSE streams. A stream's place in the list is its session. */
  readonly #streams: ServerResponse[] = [];

  static async open(transport: StageTransport): Promise<Stage> {
    const stage = new Stage();
    stage.#listening = await listenOnLoopback((request, response) => stage.#serve(request, response));
    if (transport === 'stdio') stage.#door = await openStdioDoor((socket) => stage.#serveProcess(socket));
    return stage;
  }

  get address(): LiveEndpoint {
    return this.#door?.entry ?? { url: `${this.#listening.origin}/mcp` };
  }

  /** Takes the place of the case before, whose processes and HTTP+SSE streams end. */
  async play(id: CaseId): Promise<Scene> {
    const { origin } = this.#listening;
    const scene = new Scene(id, origin);
    if (scene.case.signIn) this.#guard ??= await Guard.open(origin, scene);
    this.#guard?.watch(scene);
    this.#scene = scene;
    this.#door?.endProcesses();
    for (const stream of this.#streams.splice(0)) stream.end();
    return scene;
  }

  async close(): Promise<void> {
    this.#door?.close();
    await Promise.all([this.#listening.close(), this.#guard?.close()]);
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [read, scene] = [await readRequest(request, response), this.#scene];
    if (!read || !scene) return;
    const { http, body } = read;
    const { origin } = this.#listening;
    const { pathname } = new URL(http.url, origin);
    const isMcp = /^\/mcp\/?$/.test(pathname);
    if (isMcp && http.verb === 'POST') this.#servePost(scene, http, body, response);
    else if (isMcp) this.#serveBodiless(scene, http, response);
    else {
      const answer = this.#guard?.resourceMetadata(pathname) ?? (pathname === '/schema.json' ? schema : notFound);
      recordAnswer(scene, 'server', requestOf(http, origin, null), answer);
      sendReply(response, answer);
    }
  }

  #servePost(scene: Scene, http: HttpRequest, body: string, response: ServerResponse): void {
    const stream = this.#streams[Number(sessionInQuery(http.url) ?? -1)];
    const replies = messagesIn(body).map((message) =>
      scene.receive(message, { http, overSse: stream !== undefined }, this.#guard?.challenge(http, message)),
    );
    const messages = replies.flatMap((reply) => reply.messages);
    const reply = replies.find((each) => each.messages.length > 0) ?? replies[0];
    if (!reply) {
      const unreadable = { ...notFound, status: 400 };
      recordAnswer(scene, 'server', requestOf(http, this.#listening.origin, null), unreadable);
      sendReply(response, unreadable);
    } else if (stream && reply.status !== 401) {
      stream.write(eventsOf(messages));
      response.writeHead(202).end();
    } else sendReply(response, { ...reply, messages });
  }

  /** A GET that belongs to no session and states no revision opens the old HTTP+SSE transport. */
  #serveBodiless(scene: Scene, http: HttpRequest, response: ServerResponse): void {
    const { verb, headers } = http;
    const opensSse =
      verb === 'GET' &&
      String(headers.accept).includes('text/event-stream') &&
      !['mcp-session-id', 'mcp-protocol-version', 'last-event-id'].some((name) => headers[name]) &&
      ['both', 'legacy'].includes(scene.case.speaks);
    const planned = this.#guard?.challenge(http, {}) ?? { status: opensSse ? 200 : 405, messages: [] };
    const reply = scene.receive({}, { http, overSse: opensSse }, planned);
    if (reply.status !== 200) sendReply(response, reply);
    else
      response
        .writeHead(200, streamHeaders)
        .write(`event: endpoint\ndata: /mcp?sessionId=${this.#streams.push(response) - 1}\n\n`);
  }

  #serveProcess(socket: Socket): void {
    const process = ++this.#processes;
    const feed = lineSplitter((line) => {
      for (const message of socket.writable ? messagesIn(line) : []) {
        const reply = this.#scene?.receive(message, { process });
        for (const each of reply?.messages ?? []) socket.write(`${JSON.stringify(each)}\n`);
        if (reply?.stream === 'cut') socket.end();
      }
    });
    socket.setEncoding('utf8').on('data', feed).resume();
  }
}
