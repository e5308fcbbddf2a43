import { judgeRequests } from '../../audit/client-checks/judge-requests.ts';
import { identityIn } from '../../audit/stage-checks/judge-client.ts';
import { judgePairing, type PairingVerdict, type Passage } from '../../audit/stage-checks/pairing.ts';
import type { CheckResult } from '../../model/check.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { Component } from '../../model/estate.ts';
import { integrationKey } from '../../model/keys.ts';
import { unique } from '../../model/lists.ts';
import type { ProbeReport } from '../../model/probe.ts';
import { at } from '../../model/reply.ts';
import type { RequestFacts } from '../../model/request-facts.ts';
import type { StageTransport } from '../../model/stage.ts';
import type { ClientFindings } from '../../model/trial.ts';
import type { Era, Work } from '../../model/vocabulary.ts';
import { secretsIn } from '../../scanners/secrets/describe-endpoint.ts';
import { passThrough } from '../../scanners/stage/pass-through.ts';
import { runClient, transportOf } from '../../scanners/stage/run-client.ts';
import { eraOfRevision, outcomeOf } from '../../scanners/traffic/call.ts';
import { Redactor } from '../../scanners/wire/record.ts';
import type { Context } from '../context.ts';
import { findComponent, fullName } from '../find-component.ts';
import { liveEndpointOf } from '../inventory/approvals.ts';
import { registerEndpoint } from '../inventory/entries.ts';
import { probeMany } from '../probe/probe-many.ts';
import { reach } from '../probe/reach.ts';
import { typedTarget } from '../probe/typed-targets.ts';
import { checkClientName, clientFor, type Filing, notStored } from './file-under.ts';
import { storableIdentity } from './findings.ts';
import { type ClientCommand, defaultTimeout, lastWordsOf } from './test-client.ts';

export interface PairingTestInput extends ClientCommand {
  /** A server's name or id, or a URL. */
  against: string;
  allowTools?: string[] | 'all';
}

export interface PairingTestResult extends PairingVerdict {
  server: string;
  /** What the client spoke here. One server cannot show whether it also speaks the other era. */
  era: Era;
  identity: ClientFindings['identity'];
  heldTools: string[];
  /** The rows that show in passing traffic. */
  checks: CheckResult[];
  filing: Filing;
  lastWords: string[];
}

async function serverOf(
  ctx: Context,
  against: string,
  transport: StageTransport,
): Promise<{ live: LiveEndpoint; known?: Component }> {
  const isTyped = /^[a-z]+:\/\//i.test(against);
  if (isTyped && transport === 'http') return { live: { url: against } };
  if (isTyped) throw new UserError('A server at a URL needs {url} in the command, not {stdio}.');
  const known = findComponent(ctx.result(), against, 'server');
  const [state, other] = known.endpoints.filter(({ endpoint }) => Boolean(endpoint.url) === (transport === 'http'));
  if (other && transport === 'http')
    throw new UserError(`${fullName(known)} has several URLs: give the one to test against.`);
  if (state) return { live: await liveEndpointOf(ctx, state), known };
  const instead =
    known.endpoints.length > 0
      ? `use ${transport === 'http' ? '{stdio}' : '{url}'} in the command`
      : 'enter its URL or command';
  throw new UserError(`${fullName(known)} has no ${transport === 'http' ? 'URL' : 'command'}: ${instead}.`);
}

/** A wrong path refuses every client, so a refusal counts only from something that speaks MCP. */
async function confirmed(verdict: PairingVerdict, live: LiveEndpoint, work: Work): Promise<PairingVerdict> {
  if (verdict.outcome !== 'breaks') return verdict;
  const [probe] = await probeMany([typedTarget(live)], { quick: true }, work);
  work.signal.throwIfAborted();
  const report = probe?.body as ProbeReport;
  if (report.era !== 'unknown' || report.knownToWork) return verdict;
  return { outcome: 'unknown', revision: null, reason: `The client was refused, and so was a probe. ${report.reason}` };
}

export async function testPairing(ctx: Context, input: PairingTestInput, work: Work): Promise<PairingTestResult> {
  checkClientName(ctx, input.client);
  const { live: written, known } = await serverOf(ctx, input.against, transportOf(input.command));
  const { live, network } = await reach(written, work.signal);
  const { allowTools = [], timeout = defaultTimeout } = input;
  const passages: Passage[] = [];
  const facts: RequestFacts[] = [];
  const held: string[] = [];
  const heard: { last: number | undefined; requests: number } = { last: undefined, requests: 0 };
  let identity: ClientFindings['identity'] = null;
  const way = await passThrough(live, {
    network,
    holds(message) {
      heard.last = performance.now();
      heard.requests += 1;
      identity ??= identityIn([message]);
      const tool = String(at(message, 'params', 'name'));
      const isHeld = message.method === 'tools/call' && allowTools !== 'all' && !allowTools.includes(tool);
      if (isHeld) held.push(tool);
      return isHeld;
    },
    onCall(call, request) {
      heard.last = performance.now();
      facts.push(request);
      const revision = eraOfRevision(call.revision) ? call.revision : null;
      if (request.isRequest)
        passages.push({ method: request.method, era: request.era, revision, outcome: outcomeOf(call) });
    },
    onGap() {},
  });
  const server = known ? fullName(known) : (typedTarget(written).endpoint.url ?? 'the server');
  work.progress({ message: `Running the client against ${server}` });
  const watch = { signal: work.signal, toStart: timeout, toGoOn: timeout, heard: () => heard };
  const { ending, stderr } = await runClient(input, way.address, watch).finally(way.close);

  const redactor = new Redactor(input, [], secretsIn(live));
  const verdict = await confirmed(judgePairing(passages, ending, held.length), written, work);
  const { outcome, revision } = verdict;
  const reason = redactor.fact(verdict.reason);
  identity = storableIdentity(identity, redactor);
  const filing =
    outcome === 'unknown'
      ? notStored('The outcome is unknown, so any earlier test stands.')
      : await clientFor(ctx, input.client, identity);
  if (filing.stored && outcome !== 'unknown') {
    const { id } = known ?? (await registerEndpoint(ctx, written));
    const body = { client: filing.id, server: id, outcome, revision, reason };
    ctx.observe([{ kind: 'pairing-test', place: integrationKey(filing.id, id), body }]);
  }
  const [spoken = 'unknown', second] = outcome === 'unknown' ? [] : unique(passages.map(({ era }) => era));
  return {
    ...verdict,
    reason,
    server,
    era: second ? 'dual' : spoken,
    identity,
    heldTools: unique(held).map((tool) => redactor.fact(tool).slice(0, 200)),
    // Whether the server offers both eras is not known here.
    checks: judgeRequests(facts).filter(({ id, status }) => id !== 'negotiation.client-era' || status === 'pass'),
    filing,
    lastWords: outcome === 'works' ? [] : lastWordsOf(stderr, redactor),
  };
}
