import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

/** Each caller negotiates as the code in its sample repository does. Nobody registered the last one. */
const callers = [
  { name: 'desk-agent', negotiates: true, server: 'reference-data@production', tool: 'find_instrument', calls: 6 },
  { name: 'release-checks', negotiates: true, server: 'payments@staging', tool: 'get_payment', calls: 2 },
  { name: 'onboarding-bot', negotiates: false, server: 'policy-search@production', tool: 'search_policies', calls: 3 },
  { name: 'month-end-script', negotiates: false, server: 'payments@staging', tool: 'get_payment', calls: 2 },
];

/** Has real SDK clients call the servers, and gives the access log that a gateway would have written. */
export async function recordCalls(urls: ReadonlyMap<string, string>): Promise<string> {
  const lines: string[] = [];
  for (const { name, negotiates, server, tool, calls } of callers) {
    const url = new URL(urls.get(server) as string);
    const logged: typeof fetch = async (address, request = {}) => {
      const response = await fetch(address, request);
      if (typeof request.body !== 'string') return response;
      const { method, params } = JSON.parse(request.body);
      const line = {
        time: new Date().toISOString(),
        host: url.host,
        path: url.pathname,
        verb: request.method,
        status: response.status,
        mcp_method: method,
        mcp_name: params?.name,
        mcp_protocol_version: new Headers(request.headers).get('mcp-protocol-version') ?? params?.protocolVersion,
        mcp_client: name,
      };
      lines.push(`${JSON.stringify(line)}\n`);
      return response;
    };
    const client = new Client({ name, version: '1.0.0' }, negotiates ? { versionNegotiation: { mode: 'auto' } } : {});
    await client.connect(new StreamableHTTPClientTransport(url, { fetch: logged }));
    for (let call = 0; call < calls; call++) await client.callTool({ name: tool, arguments: {} });
    await client.close();
  }
  return lines.join('');
}
