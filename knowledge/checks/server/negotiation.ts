import type { CheckInfo } from '../../../model/check.ts';
import { specLink } from '../../revisions.ts';

export const negotiation: CheckInfo[] = [
  {
    id: 'negotiation.era',
    title: 'Speaks revision 2026-07-28',
    level: 'PRACTICE',
    expected: 'Every replica answers server/discover with a modern revision. It may serve legacy clients as well.',
    fix: 'Move to an SDK release that serves 2026-07-28, deploy it on every replica, and keep the legacy side until no client needs it.',
    spec: specLink('basic/versioning'),
    sdkFixes: {
      'TypeScript SDK v1':
        'no release of @modelcontextprotocol/sdk speaks 2026-07-28, so move to @modelcontextprotocol/server 2, and serve with createMcpHandler or serveStdio.',
      'Python SDK v1': 'upgrade the mcp package to version 2.',
    },
  },
  {
    id: 'negotiation.discover',
    title: 'Answers server/discover',
    level: 'MUST',
    expected:
      'A result with a modern revision in supportedVersions, a capabilities object, and a prefix on each extension name.',
    fix: 'Implement server/discover with those fields, on an SDK release that is not a pre-release.',
    spec: specLink('server/discover'),
  },
  {
    id: 'negotiation.version-works',
    title: 'Serves the revision it advertises',
    level: 'MUST',
    expected: 'Discover and a list both succeed under each advertised modern revision.',
    fix: 'Serve that revision on every method, or take it out of supportedVersions.',
    spec: specLink('basic/versioning'),
  },
  {
    id: 'negotiation.capabilities',
    title: 'Lists match the declared capabilities',
    level: 'MUST',
    expected: 'Each declared capability answers its list with well-formed items, and an undeclared one lists nothing.',
    fix: 'Declare exactly the capabilities that have handlers, and give every item its required fields.',
    spec: specLink('server/tools'),
  },
  {
    id: 'negotiation.result-type',
    title: 'Results carry resultType',
    level: 'MUST',
    expected: 'Discover and list results have resultType "complete".',
    fix: 'Add resultType to every result.',
    spec: specLink('basic'),
  },
  {
    id: 'negotiation.server-info',
    title: 'Results name the server',
    level: 'SHOULD',
    expected: '_meta holds io.modelcontextprotocol/serverInfo, with a name and a version.',
    fix: 'Put serverInfo in the _meta of every result, unless it is hidden on purpose.',
    spec: specLink('basic'),
  },
  {
    id: 'negotiation.bad-version',
    title: 'Refuses an unknown revision',
    level: 'MUST',
    expected: 'HTTP 400 with error -32022, whose data has supported and requested.',
    fix: 'Check the revision of every request, and refuse others with -32022. Replace a pre-release SDK, which uses draft codes.',
    spec: specLink('basic/versioning'),
  },
  {
    id: 'negotiation.meta-capabilities',
    title: 'Requires clientCapabilities',
    level: 'MUST',
    expected: 'A request without it gets HTTP 400 with error -32602, even straight after a valid one.',
    fix: 'Validate _meta on each request, and remember nothing from earlier ones.',
    spec: specLink('basic'),
  },
  {
    id: 'negotiation.meta-version',
    title: 'Requires protocolVersion',
    level: 'MUST',
    expected: 'A request without it, or without _meta, gets HTTP 400 with error -32602 or -32020.',
    fix: 'Validate _meta on each request instead of assuming a revision.',
    spec: specLink('basic'),
  },
  {
    id: 'negotiation.info-optional',
    title: 'Accepts a request without clientInfo',
    level: 'MUST',
    expected: 'It succeeds.',
    fix: 'Treat clientInfo as optional.',
    spec: specLink('basic'),
  },
  {
    id: 'negotiation.initialize-hint',
    title: 'Tells legacy clients what it speaks',
    level: 'SHOULD',
    expected: 'The error for initialize names the supported revisions.',
    fix: "Name them in the error's message or data: it is all that a legacy client can show its user.",
    spec: specLink('basic/versioning'),
  },
];
