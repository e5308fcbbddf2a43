import { testInventory } from '../support/inventory.ts';

export const [legacy, modern] = ['2025-11-25', '2026-07-28'];
export const quotes = 'https://quotes.example.com/mcp';
/** Noon, some days before the day of a test estate. */
export const daysAgo = (days) => new Date(Date.parse('2027-01-04T12:00:00Z') - days * 86_400_000);
export const jsonLines = (lines) =>
  lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');

export function logLine(at, more = {}) {
  const call = { mcp_method: 'tools/call', mcp_protocol_version: modern, mcp_client: 'desk' };
  return {
    time: at.toISOString(),
    host: 'quotes.example.com',
    path: '/mcp',
    verb: 'POST',
    status: 200,
    ...call,
    ...more,
  };
}

export const quietWeek = (more) => [9, 8, 7, 6, 5, 4, 3, 2, 1].map((days) => logLine(daysAgo(days), more));

export function harEntry(
  at,
  { url = quotes, verb = 'POST', headers = {}, body, status = 200, content = {}, replyHeaders = {} },
) {
  const listed = (all) => Object.entries(all).map(([name, value]) => ({ name, value }));
  const text = typeof body === 'string' ? body : JSON.stringify({ jsonrpc: '2.0', id: 1, ...body });
  return {
    startedDateTime: at.toISOString(),
    time: 12.5,
    connection: '443',
    request: { method: verb, url, headers: listed(headers), postData: body && { mimeType: 'application/json', text } },
    response: { status, headers: listed(replyHeaders), content },
  };
}

export const har = (creator, entries) =>
  JSON.stringify({ log: { version: '1.2', creator: { name: creator, version: '1' }, pages: [], entries } }, null, 2);

const attributes = (all) => Object.entries(all).map(([key, value]) => ({ key, value: { stringValue: String(value) } }));

/** One line of a collector's file exporter. */
export function spanLine(service, { at = daysAgo(1), trace = 1, id, parent, kind }, values) {
  const span = {
    traceId: trace.toString(16).padStart(32, '0'),
    spanId: id.toString(16).padStart(16, '0'),
    parentSpanId: parent ? parent.toString(16).padStart(16, '0') : '',
    name: 'span',
    kind: { server: 2, client: 3 }[kind],
    startTimeUnixNano: `${+at}000000`,
    endTimeUnixNano: `${+at + 20}000000`,
    attributes: attributes(values),
    status: {},
  };
  const resource = { attributes: attributes({ 'service.name': service }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: {}, spans: [span] }] }] };
}

export async function trafficEstate(servers = { quotes }) {
  const estate = testInventory();
  const register = (all) =>
    estate.importEstate(JSON.stringify({ servers: Object.entries(all).map(([name, url]) => ({ name, url })) }));
  if (Object.keys(servers).length > 0) await register(servers);
  let files = 0;
  return {
    ...estate,
    add: register,
    load(content, options = {}) {
      const name = `${++files}.log`;
      estate.write({ [name]: Array.isArray(content) ? jsonLines(content) : content });
      return estate.finish(estate.api.traffic.importLog({ file: estate.path(name), ...options }));
    },
    /** The calls to a server, by caller and era. */
    calls(name = 'quotes') {
      const sums = {};
      for (const { caller, era, calls } of estate.component(name).traffic)
        sums[`${caller} ${era}`] = (sums[`${caller} ${era}`] ?? 0) + calls;
      return sums;
    },
    servers: () =>
      estate.ctx
        .result()
        .components.filter(({ kind }) => kind === 'server')
        .map(({ name }) => name),
  };
}
