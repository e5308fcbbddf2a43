import { isModernRevision, modernRevision } from '../../knowledge/revisions.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import { futureVersion, type List, lists, repeats, successOf } from '../../model/probe-steps.ts';
import {
  at,
  errorCodeOf,
  errorCodes,
  errorOf,
  itemsOf,
  methodOf,
  objectOf,
  resultOf,
  stringsOf,
} from '../../model/reply.ts';
import { type Check, expectRefusal, expectSuccess, isRefusal } from './check.ts';
import { draftCodes, type EraVerdict, offeredVersions, openingExchanges } from './era.ts';
import type { Evidence } from './evidence.ts';
import {
  dependsOn,
  fail,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
  quoted,
  replyWords,
  unknown,
  warn,
  worstOf,
} from './outcome.ts';
import { discoverShape, listShape, resultTypeShape, type Shape, serverInfoShape } from './shapes.ts';

const invalidParams = { status: 400, code: errorCodes.invalidParams };
const prefixed = /^[a-z](?:[a-z\d-]*[a-z\d])?(?:\.[a-z](?:[a-z\d-]*[a-z\d])?)*\//i;

export function judgeEraCheck(evidence: Evidence, { era, reason }: EraVerdict, quick: boolean): Outcome {
  const sides = [openingExchanges(evidence, 'discover'), openingExchanges(evidence, 'initialize')];
  const shown =
    era === 'mixed'
      ? sides.flat()
      : [evidence.get('discover'), evidence.get('initialize'), evidence.get('event-stream')];
  // Requests to such a pool really do fail, so it is more than a broken practice.
  if (era === 'mixed') return fail(reason, ...shown);
  if (era === 'unknown') return unknown(reason, ...shown);
  if (era === 'legacy') return warn(reason, ...shown);
  // One lost request may be chance. More may be a replica that was never heard.
  const isCompared = sides.every((side) => side.length > repeats && side.filter(obstacleOf).length <= 1);
  if (quick || isCompared || !evidence.isHttp) return pass(reason, ...shown);
  const obstacle = sides.flat().map(obstacleOf).find(Boolean)?.words ?? 'the probe had to stop early';
  return unknown(`It answered as ${era}, but its replicas could not be compared: ${obstacle}.`, ...shown);
}

/** Holds discover and every list page to one shape. */
export function everyResult(evidence: Evidence, shape: Shape, broken: typeof fail, passed: string): Outcome {
  const outcomes = evidence.cacheable
    .filter((exchange) => exchange.id !== 'read-resource' || resultOf(exchange)?.resultType !== 'input_required')
    .map((exchange) => {
      const fault = shape(resultOf(exchange), '');
      return fault ? broken(`In ${methodOf(exchange)}, ${fault}.`, exchange) : pass('', exchange);
    });
  const unread = lists.flatMap(
    ({ method, capability }) =>
      (evidence.capabilities[capability] && inconclusive(evidence.pages(method).at(-1))) || [],
  );
  return worstOf([...outcomes, ...unread], passed);
}

function judgeDiscover(evidence: Evidence): Outcome {
  const discover = evidence.get('discover');
  const code = errorCodeOf(discover);
  if (code === errorCodes.headerMismatch && evidence.isHttp) return dependsOn('transport.headers-accepted', discover);
  const offered = offeredVersions(discover);
  if (code === errorCodes.unsupportedVersion && offered.some(isModernRevision) && !offered.includes(modernRevision)) {
    return unknown(`It serves only revisions after ${modernRevision}, which this release cannot check.`, discover);
  }
  if (draftCodes[code ?? 0])
    return fail(`It refused ${modernRevision} with the draft error ${code}: this is a pre-release build.`, discover);
  if (!evidence.discovered) return expectSuccess(evidence, 'discover', 'A valid server/discover');
  const fault = discoverShape(evidence.discovered, '');
  if (fault) return fail(`In its result, ${fault}.`, discover);
  if (!offered.some(isModernRevision)) return fail(`supportedVersions names no released modern revision.`, discover);
  const bare = Object.keys(objectOf(evidence.capabilities.extensions) ?? {}).find((name) => !prefixed.test(name));
  return bare === undefined
    ? pass('Well formed.', discover)
    : fail(`The extension ${quoted(bare)} has no prefix.`, discover);
}

function judgeList(evidence: Evidence, { method, key, capability }: List): Outcome {
  const pages = evidence.pages(method);
  const [first] = pages;
  if (!evidence.capabilities[capability]) {
    if (itemsOf(successOf(first)?.[key]).length > 0)
      return fail(`${method} lists items, but "${capability}" is not declared.`, first);
    return (first && obstacleOf(first)?.kind === 'login' ? undefined : inconclusive(first)) ?? pass('', first);
  }
  if (key === 'resourceTemplates' && errorCodeOf(first) === errorCodes.methodNotFound) {
    return warn(`"resources" is declared, but ${method} is not implemented.`, first);
  }
  if (!successOf(first))
    return expectSuccess(evidence, `${method}.page.1`, `"${capability}" is declared, but ${method}`);
  const faults = pages.filter(successOf).map((page) => {
    const fault = listShape(key)(resultOf(page), '');
    return fault ? fail(`In ${method}, ${fault}.`, page) : pass('', page);
  });
  return worstOf(faults, '');
}

function judgeBadVersion(evidence: Evidence): Outcome {
  const exchange = evidence.get('bad-version');
  const refusal = expectRefusal(
    evidence,
    'bad-version',
    `Version ${futureVersion}`,
    { status: 400, code: errorCodes.unsupportedVersion },
    (reply, gave) =>
      Boolean(draftCodes[errorCodeOf(reply) ?? 0]) &&
      fail(`${gave}, a draft code: this is a pre-release build.`, reply),
  );
  if (refusal.status !== 'pass') return refusal;
  const supported = offeredVersions(exchange);
  if (supported.length === 0) return fail('The refusal names no versions in data.supported.', exchange);
  if (at(errorOf(exchange), 'data', 'requested') !== futureVersion)
    return fail('The refusal does not echo data.requested.', exchange);
  const listed = stringsOf(evidence.discovered?.supportedVersions);
  const isSame =
    supported.every((version) => listed.includes(version)) && listed.every((version) => supported.includes(version));
  return isSame
    ? refusal
    : warn('The refusal and server/discover name different versions.', exchange, evidence.get('discover'));
}

function judgeMetaVersion(evidence: Evidence, { era }: EraVerdict): Outcome {
  const steps = [
    ['no-version', 'A request without protocolVersion'],
    ['no-meta', 'A request without _meta'],
  ] as const;
  const outcomes = steps.map(([step, sent]) =>
    expectRefusal(evidence, step, sent, invalidParams, (exchange, gave) => {
      if (evidence.isHttp && isRefusal(exchange, { status: 400, code: errorCodes.headerMismatch }))
        return pass('', exchange);
      if (errorCodeOf(exchange) === errorCodes.unsupportedVersion)
        return warn(`${gave}; -32602 says better what is wrong.`, exchange);
      if (draftCodes[errorCodeOf(exchange) ?? 0] && draftCodes[errorCodeOf(evidence.get('bad-version')) ?? 0])
        return dependsOn('negotiation.bad-version', exchange);
      return era !== 'modern' && !obstacleOf(exchange) && warn(`${gave}; its legacy side may have taken it.`, exchange);
    }),
  );
  return worstOf(outcomes, 'Refused as required.');
}

export const negotiationChecks: Check[] = [
  { id: 'negotiation.discover', needs: 'modern', judge: judgeDiscover },
  {
    id: 'negotiation.version-works',
    needs: 'discover',
    judge(evidence) {
      const { control } = evidence;
      if (!offeredVersions(evidence.get('discover')).includes(modernRevision)) {
        return unknown('It advertises no modern revision that this release knows.', evidence.get('discover'));
      }
      if (successOf(control)) return pass(`${modernRevision} works.`, evidence.get('discover'), control);
      if (errorCodeOf(control) !== errorCodes.unsupportedVersion) return withoutControl(evidence);
      return fail(`It advertises ${modernRevision}, but refuses a list under it.`, control);
    },
  },
  {
    id: 'negotiation.capabilities',
    needs: 'discover',
    judge(evidence) {
      const blocked = successOf(evidence.control) ? undefined : withoutControl(evidence);
      if (blocked && blocked.rootCause !== 'negotiation.capabilities') return blocked;
      return worstOf(
        lists.map((list) => judgeList(evidence, list)),
        'The lists match what is declared.',
      );
    },
  },
  {
    id: 'negotiation.result-type',
    needs: 'discover',
    judge: (evidence) => everyResult(evidence, resultTypeShape, fail, 'All are complete.'),
  },
  {
    id: 'negotiation.server-info',
    needs: 'discover',
    judge(evidence) {
      const outcome = everyResult(evidence, serverInfoShape, warn, 'Every result names the server.');
      if (outcome.status !== 'warn' || !evidence.discovered?.serverInfo) return outcome;
      return warn(
        'serverInfo is at the top level, as in pre-release builds, and not in _meta.',
        evidence.get('discover'),
      );
    },
  },
  { id: 'negotiation.bad-version', needs: 'control', judge: judgeBadVersion },
  {
    id: 'negotiation.meta-capabilities',
    needs: 'control',
    judge: (evidence) =>
      expectRefusal(evidence, 'no-capabilities', 'A request without clientCapabilities', invalidParams),
  },
  { id: 'negotiation.meta-version', needs: 'control', judge: judgeMetaVersion },
  {
    id: 'negotiation.info-optional',
    needs: 'control',
    judge: (evidence) => expectSuccess(evidence, 'no-client-info', 'A request without clientInfo'),
  },
  {
    id: 'negotiation.initialize-hint',
    needs: 'modern',
    judge(evidence, { era }) {
      const initialize = evidence.get('initialize');
      if (era === 'dual') return notApplicable('It serves initialize.');
      const dates = JSON.stringify(errorOf(initialize) ?? '').match(/\d{4}-\d\d-\d\d(?!T)/g) ?? [];
      const offered = [evidence.get('discover'), initialize].flatMap(offeredVersions);
      if (dates.some((date) => isModernRevision(date) && (offered.length === 0 || offered.includes(date))))
        return pass('The refusal names its versions.', initialize);
      const blocked = initialize?.cause === 'exit' ? undefined : inconclusive(initialize);
      return (
        blocked ??
        warn(`initialize gave ${initialize && replyWords(initialize)}, naming no supported version.`, initialize)
      );
    },
  },
];

/** Why a check that needs a valid request to succeed cannot be judged. */
export function withoutControl(evidence: Evidence): Outcome {
  const failed = evidence.discovered ? evidence.control : evidence.get('discover');
  const code = errorCodeOf(failed);
  if (code === errorCodes.headerMismatch && evidence.isHttp) return dependsOn('transport.headers-accepted', failed);
  if (!evidence.discovered) return dependsOn('negotiation.discover', failed);
  if (code === errorCodes.unsupportedVersion) return dependsOn('negotiation.version-works', failed);
  return dependsOn(needsSession(evidence) ? 'transport.stateless' : 'negotiation.capabilities', failed);
}

/** Whether a list was refused for want of the session that `server/discover` began. */
export function needsSession(evidence: Evidence): boolean {
  const { control } = evidence;
  if (!control || successOf(control) || obstacleOf(control)) return false;
  const headers = evidence.get('discover')?.response?.headers ?? {};
  const complaint = String(errorOf(control)?.message ?? control.response?.text);
  return 'mcp-session-id' in headers || /session|not initiali[sz]ed|cookie/i.test(complaint);
}
