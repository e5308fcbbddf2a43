import { appendFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Offer } from './offer.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { name: { type: 'string' }, runs: { type: 'string' } },
});
const [kind] = positionals;
const offer: Offer = {
  name: values.name,
  onToolRun: (tool) => values.runs && appendFileSync(values.runs, `${tool}\n`),
};

if (kind === 'legacy') {
  const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
  const { v1Server } = await import('./sdk-v1.ts');
  await v1Server(offer).connect(new StdioServerTransport());
} else {
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
  const { v2Server } = await import('./sdk-v2.ts');
  serveStdio(() => v2Server(offer), { legacy: kind === 'modern' ? 'reject' : 'serve' });
}
