import type { FeatureInfo } from '../model/deprecation.ts';
import type { Feature } from '../model/vocabulary.ts';
import { modernRevision, specLink } from './revisions.ts';

/** Twelve months after the revision that deprecated them. */
const aYearOn = '2027-07-28';

function removed(title: string, replacement: string, page = 'changelog'): FeatureInfo {
  return { title, state: 'removed', replacement, earliestRemoval: modernRevision, spec: specLink(page) };
}

function deprecated(title: string, replacement: string, earliestRemoval = aYearOn): FeatureInfo {
  return { title, state: 'deprecated', replacement, earliestRemoval, spec: specLink('deprecated') };
}

const http = 'basic/transports/streamable-http';

export const featureInfo: Record<Feature, FeatureInfo> = {
  sessions: removed('Sessions', 'Handles, passed as tool arguments and bound to the caller'),
  handshake: removed('The initialize handshake', 'server/discover, and _meta on each request', 'basic/versioning'),
  resumability: removed('Stream resumption', 'A new request with a new id, or a task for long work'),
  'resource-subscribe': removed('Resource subscriptions', 'subscriptions/listen', 'basic/patterns/subscriptions'),
  'server-requests': removed('Server-initiated requests', 'input_required results', 'basic/patterns/mrtr'),
  'old-tasks': removed('The old tasks API', 'The io.modelcontextprotocol/tasks extension'),
  ping: removed('Ping', 'Any ordinary request, such as server/discover'),
  roots: deprecated('Roots', 'Tool arguments, resource URIs or configuration'),
  sampling: deprecated('Sampling', 'Direct calls to the model provider'),
  'include-context': deprecated('includeContext in sampling', 'No includeContext, or "none"'),
  logging: deprecated('Logging', 'stderr or OpenTelemetry'),
  // Three months after SEP-2596 became final, on 2026-06-03.
  'http-sse': deprecated('HTTP+SSE', 'Streamable HTTP', '2026-09-03'),
  dcr: deprecated('Dynamic Client Registration', 'Client ID Metadata Documents (CIMD)'),
  'retired-error-codes': removed('Retired error codes', '-32602 for -32002, and input_required for -32042'),
  'sticky-routing': removed('Routing by session', 'Routing of any request to any replica', http),
  'header-allow-list': removed(
    'A header list without the modern headers',
    'A list that allows MCP-Protocol-Version, Mcp-Method, Mcp-Name and Mcp-Param-*',
    http,
  ),
};
