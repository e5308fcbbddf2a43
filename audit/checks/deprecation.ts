import { uniqueBy } from '../../model/lists.ts';
import type { ProbeReport } from '../../model/probe.ts';
import { successOf } from '../../model/probe-steps.ts';
import { at, errorCodeOf, errorCodes, statusOf } from '../../model/reply.ts';
import type { Feature } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Check } from './check.ts';
import { draftCodes } from './era.ts';
import type { Evidence } from './evidence.ts';
import { withoutControl } from './negotiation.ts';
import { authorizationServers, type OAuthFacts } from './oauth-facts.ts';
import { dependsOn, inconclusive, pass, warn } from './outcome.ts';
import { modernReplies } from './replies.ts';

function declaring(evidence: Evidence, ...path: string[]): Exchange | undefined {
  return [evidence.get('discover'), evidence.handshakes[0]].find((each) =>
    at(successOf(each), 'capabilities', ...path),
  );
}

function oldStream(evidence: Evidence): Exchange | undefined {
  return [evidence.get('event-stream'), evidence.get('get')].find(
    (each) => each?.response?.endpointEvent !== undefined,
  );
}

export const deprecationChecks: Check[] = [
  {
    id: 'deprecation.logging',
    needs: 'era',
    judge(evidence, { era }) {
      const declared = declaring(evidence, 'logging');
      if (declared) return warn('It declares the logging capability.', declared);
      if (era === 'unknown' || (era === 'legacy' && evidence.handshakes.length === 0))
        return dependsOn('negotiation.era');
      if (era !== 'legacy' && !evidence.discovered) return withoutControl(evidence);
      return pass('Not declared.', evidence.discovered && evidence.get('discover'), evidence.handshakes[0]);
    },
  },
  {
    id: 'deprecation.http-sse',
    needs: 'era',
    only: 'http',
    judge(evidence) {
      const [stream, get] = [oldStream(evidence), evidence.get('get')];
      if (stream) return warn('GET opens an HTTP+SSE stream.', stream);
      return (statusOf(get) === 200 ? undefined : inconclusive(get)) ?? pass('Not served at this URL.', get);
    },
  },
];

/** The deprecated and removed features that the server showed. */
export function featuresOf(evidence: Evidence, oauth: OAuthFacts): ProbeReport['features'] {
  const setsSession = (exchange: Exchange): boolean => exchange.response?.headers['mcp-session-id'] !== undefined;
  const modern = evidence.discovered ? modernReplies(evidence.exchanges) : [];
  const retired = [
    ...evidence.exchanges.map(errorCodeOf).filter((code) => code === -32002 || code === -32042),
    ...[evidence.get('discover'), evidence.get('bad-version')]
      .map(errorCodeOf)
      .filter((code) => draftCodes[code ?? 0] === errorCodes.unsupportedVersion),
  ].sort();
  const registering = authorizationServers(oauth).find(({ dcr }) => dcr);
  const hasOldTasks = declaring(evidence, 'tasks') || successOf(evidence.get('tasks.list'));
  const seen: [Feature, unknown, string][] = [
    ['sessions', modern.some(setsSession), 'Sets Mcp-Session-Id on replies to modern requests.'],
    ['sessions', evidence.handshakes.some(setsSession), 'Gives legacy clients an Mcp-Session-Id.'],
    ['http-sse', oldStream(evidence), 'Serves the HTTP+SSE transport.'],
    ['logging', declaring(evidence, 'logging'), 'Declares the logging capability.'],
    [
      'resource-subscribe',
      at(evidence.legacyCapabilities, 'resources', 'subscribe'),
      'Offers resources/subscribe to legacy clients.',
    ],
    ['old-tasks', hasOldTasks, 'Offers the tasks of revision 2025-11-25.'],
    [
      'dcr',
      registering,
      `Its authorization server offers dynamic client registration${registering?.cimd ? ', beside client ID metadata documents' : ''}.`,
    ],
    ['retired-error-codes', retired.length > 0, `Answers with error ${retired[0]}.`],
  ];
  return uniqueBy(
    seen.filter(([, isSeen]) => isSeen),
    ([feature]) => feature,
  ).map(([feature, , detail]) => ({ feature, detail }));
}
