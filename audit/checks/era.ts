import { isModernRevision, legacyRevisions, modernRevision } from '../../knowledge/revisions.ts';
import { groupBy, unique } from '../../model/lists.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import type { ProbeReport } from '../../model/probe.ts';
import { handshakeOf, pastVersion, successOf } from '../../model/probe-steps.ts';
import { answerOf, at, errorCodeOf, errorCodes, errorOf, statusOf, stringsOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Evidence } from './evidence.ts';
import { replyWords } from './outcome.ts';

export type EraVerdict = Pick<ProbeReport, 'era' | 'reason' | 'knownToWork'>;

/** Drafts of the revision used these for header mismatch, missing capability and unsupported version. */
export const draftCodes: Record<number, number> = {
  [-32001]: errorCodes.headerMismatch,
  [-32003]: errorCodes.missingCapability,
  [-32004]: errorCodes.unsupportedVersion,
};

/** `blocked` says nothing about the era; `fault` (a 500, silence, an exit) does only if it repeats. */
type Sign = 'served' | 'refused' | 'fault' | 'blocked';

export function offeredVersions(exchange: Exchange | undefined): string[] {
  const code = errorCodeOf(exchange) ?? 0;
  const isRefusal = (draftCodes[code] ?? code) === errorCodes.unsupportedVersion;
  return stringsOf(isRefusal ? at(errorOf(exchange), 'data', 'supported') : successOf(exchange)?.supportedVersions);
}

function isPreRelease(version: string): boolean {
  return /^draft-2026/i.test(version) || (/^2026-\d\d-\d\d$/.test(version) && !isModernRevision(version));
}

function offersModern(exchange: Exchange | undefined): boolean {
  return offeredVersions(exchange).some((version) => isModernRevision(version) || isPreRelease(version));
}

function signOf(exchange: Exchange, isServed: boolean): Sign {
  if (isServed) return 'served';
  const obstacle = obstacleOf(exchange);
  if (obstacle) return obstacle.kind === 'silent' ? 'fault' : 'blocked';
  return statusOf(exchange) === 500 ? 'fault' : 'refused';
}

function modernSign(exchange: Exchange): Sign {
  const code = errorCodeOf(exchange);
  const isModernError = code === errorCodes.headerMismatch || code === errorCodes.missingCapability;
  return signOf(exchange, offersModern(exchange) || (isModernError && !obstacleOf(exchange)));
}

const sessionTaken = /already (?:initiali[sz]ed|active|connected|in use)/i;

/** A handshake that ends on a modern version is of no use to a legacy client. */
function legacySign(exchange: Exchange): Sign {
  const version = handshakeOf(exchange)?.protocolVersion;
  // A server with a single session is no replica of another era.
  const isTaken = statusOf(exchange) === 409 || sessionTaken.test(String(errorOf(exchange)?.message));
  return signOf(exchange, isTaken || (typeof version === 'string' && !isModernRevision(version)));
}

/** How one kind of request fared, over all its repeats. */
interface Side {
  served: boolean;
  /** Served by some connections and refused by others. */
  split: boolean;
  /** Served by some connections, while others stayed silent. */
  patchy: boolean;
  /** Why nothing can be said, where that is so. */
  blocked: string | undefined;
  shown: Exchange | undefined;
}

function sideOf(exchanges: Exchange[], sign: (exchange: Exchange) => Sign, silenceRefuses: boolean): Side {
  const bySign = groupBy(exchanges, sign);
  const having = (wanted: Sign): Exchange[] => bySign.get(wanted) ?? [];
  const [served, refused, faults, blocked] = [having('served'), having('refused'), having('fault'), having('blocked')];
  const errors = faults.filter(({ cause }) => !cause || cause === 'exit');
  const refusing = [...refused, ...(silenceRefuses && blocked.length === 0 ? faults : errors)];
  // A replica that keeps turning the probe away may serve what the others refuse.
  const hidden = blocked.filter((exchange) => exchange.response && obstacleOf(exchange)?.kind !== 'throttled');
  const isOpen = served.length === 0 && (refusing.length === 0 || hidden.length > 1);
  const inTheWay = isOpen ? (blocked[0] ?? faults[0]) : undefined;
  return {
    served: served.length > 0,
    split: served.length > 0 && (refused.length > 0 || errors.length > 1),
    patchy: served.length > 0 && faults.length > 1,
    blocked: exchanges.length === 0 ? 'it was not sent' : inTheWay && obstacleOf(inTheWay)?.words,
    shown: served[0] ?? refusing[0] ?? inTheWay,
  };
}

export function openingExchanges(evidence: Evidence, kind: 'discover' | 'initialize'): Exchange[] {
  return evidence.startingWith(kind).filter(({ id }) => !id.startsWith('initialize.as.'));
}

export function judgeEra(evidence: Evidence): EraVerdict {
  const modern = sideOf(openingExchanges(evidence, 'discover'), modernSign, true);
  const legacy = sideOf(openingExchanges(evidence, 'initialize'), legacySign, false);
  const servesLegacy =
    legacy.served || evidence.startingWith('initialize.as.').some((each) => legacySign(each) === 'served');
  const verdict = (
    era: EraVerdict['era'],
    reason: string,
    knownToWork: EraVerdict['knownToWork'] = null,
  ): EraVerdict => ({
    era,
    reason,
    knownToWork,
  });
  const discoverGave = modern.shown ? replyWords(modern.shown) : '';

  if (modern.split || (modern.served && legacy.split)) {
    const request = modern.split ? 'server/discover' : 'initialize';
    return verdict(
      'mixed',
      `Replicas behind this URL disagree: ${request} succeeds on some connections and is refused on others.`,
    );
  }
  if (modern.patchy || (modern.served && legacy.patchy)) {
    const reason = `The era is unclear: ${modern.patchy ? 'server/discover' : 'initialize'} is answered on some connections and not on others.`;
    return verdict('unknown', reason, modern.patchy ? null : 'modern');
  }
  if (modern.served) {
    if (servesLegacy)
      return verdict('dual', `Serves both eras: ${modernWords(modern.shown)}, and initialize succeeds too.`);
    if (!legacy.blocked)
      return verdict('modern', `Modern only: ${modernWords(modern.shown)}, and initialize opens no legacy session.`);
    return verdict('unknown', `The modern era works, but initialize could not be judged: ${legacy.blocked}.`, 'modern');
  }
  if (servesLegacy || evidence.handshakes.length > 0) {
    if (modern.blocked) {
      return verdict(
        'unknown',
        `The legacy era works, but server/discover could not be judged: ${modern.blocked}.`,
        'legacy',
      );
    }
    if (servesEventStream(evidence)) return verdict('legacy', 'Legacy only, over the old HTTP+SSE transport.');
    const gave = offeredVersions(modern.shown).length > 0 ? 'only old versions' : discoverGave;
    const echo = echoesVersions(evidence)
      ? ' It echoes any version in initialize, so its revisions are unconfirmed.'
      : '';
    return verdict('legacy', `Legacy only: initialize succeeds, and server/discover gave ${gave}.${echo}`);
  }
  if (servesEventStream(evidence)) {
    return verdict(
      'legacy',
      'Legacy only: it opens an old HTTP+SSE stream, though initialize did not succeed over it.',
    );
  }
  if (offersModern(legacy.shown) && modern.shown && !obstacleOf(modern.shown)) {
    return verdict('modern', `Modern only, by its refusal of initialize, though server/discover gave ${discoverGave}.`);
  }
  return verdict('unknown', whyUnknown(evidence));
}

function modernWords(discover: Exchange | undefined): string {
  const offered = offeredVersions(discover);
  const code = errorCodeOf(discover);
  if (draftCodes[code ?? 0] || (offered.length > 0 && !offered.some(isModernRevision))) {
    return `server/discover is answered by a pre-release build of ${modernRevision}`;
  }
  return code
    ? `server/discover gave the modern error ${code}`
    : `server/discover lists ${offered.filter(isModernRevision).sort()[0]}`;
}

function whyUnknown(evidence: Evidence): string {
  const tried = [evidence.get('initialize'), evidence.get('discover')].filter((each) => each !== undefined);
  const stream = evidence.get('event-stream');
  const obstacles = [...tried, ...(stream && statusOf(stream) !== 200 ? [stream] : [])]
    .flatMap((each) => obstacleOf(each) ?? [])
    .filter(({ kind }) => kind !== 'page');
  const obstacle = obstacles.find(({ kind }) => kind !== 'silent') ?? obstacles[0];
  if (obstacle) return `Could not be judged: ${obstacle.words}.`;
  const [first, second = first] = tried;
  if (!first || !second) return 'Could not be judged: nothing was sent.';
  if (tried.some(errorOf)) {
    return `Neither era was accepted: initialize gave ${replyWords(first)}, and server/discover gave ${replyWords(second)}.`;
  }
  if (statusOf(first) === 500) return `Could not be judged: the server is failing (${replyWords(first)}).`;
  if (tried.some(answerOf))
    return 'Not an MCP endpoint: it answers initialize and server/discover with results of another kind.';
  return `Not an MCP endpoint: it answers ${replyWords(first)}; check the path, which often ends in /mcp.`;
}

/** Whether the old transport is the way in, as opposed to being kept beside the new one. */
export function servesEventStream(evidence: Evidence): boolean {
  return evidence.get('event-stream')?.response?.endpointEvent !== undefined;
}

function echoesVersions(evidence: Evidence): boolean {
  return handshakeOf(evidence.get(`initialize.as.${pastVersion}`))?.protocolVersion === pastVersion;
}

/** Oldest first. A legacy revision counts once a handshake has ended on it. */
export function servedVersions(evidence: Evidence): string[] {
  const handshakes = echoesVersions(evidence) ? evidence.handshakes.slice(0, 1) : evidence.handshakes;
  const agreed = handshakes.map((exchange) => handshakeOf(exchange)?.protocolVersion);
  const offered = [...openingExchanges(evidence, 'discover'), evidence.get('initialize')].flatMap(offeredVersions);
  return [
    ...legacyRevisions.filter((revision) => agreed.includes(revision)),
    ...unique(offered.filter(isModernRevision)).sort().slice(0, 20),
  ];
}
