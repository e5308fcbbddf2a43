import { judgeEra, offeredVersions } from '../../audit/checks/era.ts';
import { type Circumstances, Evidence } from '../../audit/checks/evidence.ts';
import { judgeProbe, listSummaries, type Subject } from '../../audit/checks/report.ts';
import { isModernRevision } from '../../knowledge/revisions.ts';
import type { Endpoint, LiveEndpoint } from '../../model/endpoint.ts';
import { messageOf } from '../../model/errors.ts';
import { needingAttention } from '../../model/findings.ts';
import type { ProbeReport, ProbeRun } from '../../model/probe.ts';
import { shellWord } from '../../model/repeat-line.ts';
import { answerOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { examineAuthorization, examineUrl } from '../../scanners/probe/http-surface.ts';
import { examineModern } from '../../scanners/probe/modern.ts';
import {
  compareReplicas,
  type Opening,
  openBothEras,
  reopen,
  tryOtherRevisions,
} from '../../scanners/probe/opening.ts';
import { Prober } from '../../scanners/probe/prober.ts';
import { readLegacyLists } from '../../scanners/probe/walk.ts';
import { mask } from '../../scanners/secrets/redact.ts';
import { Wire } from '../../scanners/wire/wire.ts';
import { type Reach, type ReachOptions, reach } from './reach.ts';
import { storableExchanges, storableLists, storableReport } from './storable.ts';

export interface ProbeTarget {
  endpoint: Endpoint;
  live: LiveEndpoint;
}

export interface ProbeOptions extends ReachOptions {
  quick?: boolean;
  /** Milliseconds for one reply. */
  timeout?: number;
  readResource?: boolean;
  /** Keeps no lists, and only the exchanges that findings show. Redacting the rest is a good part of a probe's work. */
  findingsOnly?: boolean;
  expectsOAuth?: boolean;
  /** Given the era as soon as it is known, while the checks still run. */
  onEra?(report: ProbeReport): void;
}

export function targetName({ url, command }: Endpoint): string {
  return url ?? (command ?? []).map(shellWord).join(' ');
}

/** Rejects only when cancelled. Whatever else goes wrong is the reason of an unknown era. */
export async function probeOne(
  { endpoint, live }: ProbeTarget,
  options: ProbeOptions,
  signal: AbortSignal,
): Promise<ProbeRun> {
  const subject = { target: targetName(endpoint), transport: endpoint.transport, quick: options.quick ?? false };
  try {
    return await probeReached(await reach(live, signal, options), subject, options, signal);
  } catch (error) {
    signal.throwIfAborted();
    return {
      report: judgeProbe(new Evidence([]), { ...subject, problem: messageOf(error) }),
      lists: [],
      exchanges: [],
    };
  }
}

async function probeReached(
  reached: Reach,
  subject: Subject,
  options: ProbeOptions,
  signal: AbortSignal,
): Promise<ProbeRun> {
  const wire = new Wire(reached.live, {
    signal,
    timeout: options.timeout,
    network: reached.network,
    secrets: reached.secrets,
  });
  const prober = new Prober(wire);
  const circumstances = circumstancesOf(reached, subject, options);
  const evidence = (): Evidence => new Evidence(wire.state.exchanges, circumstances);
  try {
    const opening = await openBothEras(prober);
    if (subject.quick) {
      // The pool may be mixed, unseen.
      prober.missedStatuses.push(405);
    } else {
      await reopen(prober, opening);
      const showEra = (): void =>
        options.onEra?.(storableReport(judgeProbe(evidence(), { ...subject, quick: true }), wire.redactor()));
      await examine(prober, opening, evidence, showEra, { ...options, allowHosts: reached.allowHosts });
      circumstances.isPublicHttps = await isPublicHttps(wire);
    }
    signal.throwIfAborted();
  } finally {
    await prober.close();
  }
  const [found, redactor] = [evidence(), wire.redactor()];
  const report = judgeProbe(found, subject);
  return {
    report: storableReport(report, redactor),
    lists: subject.quick || options.findingsOnly ? [] : storableLists(listSummaries(found), redactor),
    exchanges: storableExchanges(options.findingsOnly ? shownExchanges(report, found) : wire.state.exchanges, redactor),
  };
}

function shownExchanges({ quick, checks }: ProbeReport, { exchanges }: Evidence): Exchange[] {
  const shown = quick ? [] : needingAttention(checks).map((check) => check.exchanges[0]);
  return exchanges.filter(({ id }) => shown.includes(id));
}

/** Each step is chosen by what the ones before it found. */
async function examine(
  prober: Prober,
  opening: Opening,
  evidence: () => Evidence,
  showEra: () => void,
  { readResource, allowHosts }: ProbeOptions & Pick<Reach, 'allowHosts'>,
): Promise<void> {
  const first = judgeEra(evidence());
  // Some legacy servers keep only their newest session, so this one is used before another is opened.
  if (first.era === 'legacy' || first.knownToWork === 'legacy') await readLegacyLists(prober, opening.legacy);
  if (!prober.isHttp || opening.isEventStream) await opening.legacy.close();
  const isAnswered = evidence().exchanges.some(answerOf) || first.knownToWork !== null;
  if (prober.isHttp && !opening.isEventStream && isAnswered) await compareReplicas(prober, opening);
  showEra();

  const { era, knownToWork } = judgeEra(evidence());
  if (era === 'mixed') prober.missedStatuses.push(405);
  const isModern = era === 'modern' || era === 'dual' || knownToWork === 'modern';
  const isReached = era !== 'unknown' || knownToWork !== null;
  const mayServeLegacy = era !== 'mixed' && isAnswered && knownToWork !== 'modern' && !refusesEveryLegacy(evidence());
  const revisions = async (): Promise<void> => (mayServeLegacy ? tryOtherRevisions(prober, opening) : undefined);
  const modern = async (): Promise<void> => {
    if (isModern) await examineModern(prober, opening, { isDual: era !== 'modern', readResource });
  };
  if (prober.isHttp) {
    const surface = { ...opening, isLegacy: era === 'legacy' || knownToWork === 'legacy' };
    await revisions();
    await modern();
    if (isReached && era !== 'mixed') await examineUrl(prober, surface, era === 'modern');
    if (isReached || evidence().exchanges.some(({ response, failure }) => response && !failure))
      await examineAuthorization(prober, surface, allowHosts);
  } else if (opening.runsAlone) {
    await modern();
    await opening.modern.close();
    await revisions();
  } else {
    // Most of the time goes on starting processes.
    await Promise.all([modern(), revisions()]);
  }
}

function refusesEveryLegacy(evidence: Evidence): boolean {
  const offered = offeredVersions(evidence.get('initialize'));
  return offered.length > 0 && offered.every(isModernRevision);
}

function circumstancesOf({ live, network }: Reach, { target }: Subject, { expectsOAuth }: ProbeOptions): Circumstances {
  if (!('url' in live)) return {};
  const sentHeaders = Object.keys(live.headers ?? {}).length > 0;
  return {
    sentHeaders,
    expectsOAuth,
    hasOtherCredential: Boolean(network.cert) || /[?@]/.test(live.url) || target.includes(mask),
  };
}

async function isPublicHttps({ endpoint, state: { address } }: Wire): Promise<boolean> {
  if (!('url' in endpoint) || !/^https:/i.test(endpoint.url)) return false;
  // Behind a proxy the address is not known, and what a company sends through its proxy is outside.
  return !address || (await import('../../scanners/oauth/address-guard.ts')).isPublicAddress(address);
}
