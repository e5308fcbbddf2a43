// The market-data example on stdio. Its arguments are the faults to switch on, or "leaky" to log its token.
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { marketDataServer } from '../../demo/market-data/server.ts';
import { Backend } from '../../demo/market-data/shared.ts';

const faults = new Set(process.argv.slice(2));
if (faults.has('leaky')) console.error(`Starting with ${process.env.DESK_TOKEN}\n${'.'.repeat(10_000)}`);
const backend = new Backend(faults);
serveStdio(({ era }) => marketDataServer({ backend, local: backend, faults }, 'rates-desk', era));
