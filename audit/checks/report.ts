import type { SdkFamily } from '../../model/check.ts';
import { compareText, isRecord, unique } from '../../model/lists.ts';
import type { ListSummary, ProbeReport, ToolSummary } from '../../model/probe.ts';
import { handshakeOf, type List, lists, successOf, type Walk } from '../../model/probe-steps.ts';
import { at, errorOf, type JsonObject, metaPrefix, objectOf } from '../../model/reply.ts';
import type { Json, Transport } from '../../model/vocabulary.ts';
import { featuresOf } from './deprecation.ts';
import { type EraVerdict, judgeEra, servedVersions, servesEventStream } from './era.ts';
import type { Evidence } from './evidence.ts';
import { judgeChecks } from './judge-checks.ts';
import { judgeEraCheck } from './negotiation.ts';
import { authenticationOf, authorizationServers, oauthFacts } from './oauth-facts.ts';

export interface Subject {
  target: string;
  /** As declared. The report says what was found. */
  transport: Transport;
  quick: boolean;
  /** Set where the probe could not begin. */
  problem?: string;
}

const mostNames = 200;

const sdkWordings: [SdkFamily, RegExp][] = [
  [
    'TypeScript SDK v1',
    /^Bad Request: (?:Server not initialized|No valid session ID provided|Unsupported protocol version:? .*supported versions)/,
  ],
  [
    'Python SDK v1',
    /^Bad Request: (?:Missing session ID|Unsupported protocol version: .*\. Supported versions)|^Invalid request parameters$/,
  ],
  ['TypeScript SDK v2', /^Bad Request: the request headers and body disagree/],
];

function sdkOf(evidence: Evidence): SdkFamily | undefined {
  const said = [evidence.get('discover'), evidence.get('method-header.wrong')].map((each) =>
    String(errorOf(each)?.message),
  );
  return sdkWordings.find(([, wording]) => said.some((message) => wording.test(message)))?.[0];
}

function capabilityNames(capabilities: JsonObject): string[] {
  return Object.entries(capabilities).flatMap(([name, value]) => {
    if (name === 'extensions' || !value) return [];
    const parts = Object.entries(objectOf(value) ?? {}).filter(([, part]) => part === true || isRecord(part));
    return [...(name === 'experimental' ? [] : [name]), ...parts.map(([part]) => `${name}.${part}`)];
  });
}

function identityOf(evidence: Evidence): ProbeReport['identity'] {
  const { discovered } = evidence;
  const info =
    at(discovered, '_meta', `${metaPrefix}serverInfo`) ??
    discovered?.serverInfo ??
    handshakeOf(evidence.handshakes[0])?.serverInfo;
  const [name, version] = [at(info, 'name'), at(info, 'version')];
  return typeof name === 'string' ? { name, version: typeof version === 'string' ? version : '' } : null;
}

function walkOf(evidence: Evidence, method: List['method']): Walk {
  return evidence.get(`${method}.page.1`) ? method : `legacy.${method}`;
}

function toolsOf(evidence: Evidence, { era }: EraVerdict): ToolSummary[] | null {
  const walk = walkOf(evidence, 'tools/list');
  const isDeclared = evidence.capabilities.tools || evidence.legacyCapabilities.tools;
  const hasDeclared = evidence.discovered?.capabilities !== undefined || evidence.handshakes.length > 0;
  if (era === 'mixed' || !hasDeclared) return null;
  if (!evidence.isWhole(walk)) return isDeclared ? null : [];
  const hint = (tool: Json, name: string): boolean | null => {
    const value = at(tool, 'annotations', name);
    return typeof value === 'boolean' ? value : null;
  };
  return evidence
    .items(walk, 'tools')
    .flatMap((tool) => {
      const name = at(tool, 'name');
      if (typeof name !== 'string') return [];
      return {
        name,
        readOnly: hint(tool, 'readOnlyHint'),
        destructive: hint(tool, 'destructiveHint'),
        idempotent: hint(tool, 'idempotentHint'),
      };
    })
    .sort((left, right) => compareText(left.name, right.name));
}

export function listSummaries(evidence: Evidence): ListSummary[] {
  return lists.flatMap(({ method, key }) => {
    const walk = walkOf(evidence, method);
    const pages = evidence.pages(walk);
    const first = successOf(pages[0]);
    if (!first) return [];
    return {
      method,
      pages: pages.length,
      complete: evidence.isWhole(walk),
      ttlMs: typeof first.ttlMs === 'number' ? first.ttlMs : null,
      cacheScope: typeof first.cacheScope === 'string' ? first.cacheScope : null,
      items: evidence.items(walk, key).map((item) => ({
        name: String(at(item, 'uri') ?? at(item, 'uriTemplate') ?? at(item, 'name') ?? ''),
        description: String(at(item, 'description') ?? ''),
      })),
    };
  });
}

/** Judges the exchanges of one probe. */
export function judgeProbe(evidence: Evidence, { target, transport, quick, problem }: Subject): ProbeReport {
  const verdict: EraVerdict = problem ? { era: 'unknown', reason: problem, knownToWork: null } : judgeEra(evidence);
  const isReached = verdict.era !== 'unknown' || verdict.knownToWork !== null;
  const isHttp = transport !== 'stdio';
  const oauth = oauthFacts(evidence);
  // Which replica answered first is chance.
  const isSteady = verdict.era !== 'mixed';
  const declared = isSteady ? [evidence.capabilities, evidence.legacyCapabilities] : [];
  const names = (of: (capabilities: JsonObject) => string[]): string[] =>
    unique(declared.flatMap(of)).sort().slice(0, mostNames);
  const sdk = isSteady ? sdkOf(evidence) : undefined;
  return {
    target,
    ...verdict,
    quick,
    transport: isHttp && isReached ? (servesEventStream(evidence) ? 'http+sse' : 'streamable-http') : transport,
    versions: servedVersions(evidence),
    capabilities: names(capabilityNames),
    extensions: names(({ extensions }) => Object.keys(objectOf(extensions) ?? {})),
    identity: isSteady ? identityOf(evidence) : null,
    tools: quick ? null : toolsOf(evidence, verdict),
    authentication: authenticationOf(evidence, oauth, isReached),
    authorizationServers: authorizationServers(oauth),
    features: featuresOf(evidence, oauth),
    ...(sdk && { sdk }),
    checks: [
      { id: 'negotiation.era', ...judgeEraCheck(evidence, verdict, quick) },
      ...(quick ? [] : judgeChecks(evidence, verdict, isHttp)),
    ],
  };
}
