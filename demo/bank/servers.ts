import type { Fields } from '../../model/fields.ts';
import type { Fault } from '../market-data/faults.ts';
import type { ServerKind } from '../servers/http.ts';
import type { SampleTool } from '../servers/offer.ts';

export interface BankServer {
  /** What really answers at its address. The estate file does not say: the audit has to find out. */
  runs: ServerKind | 'down' | 'behind-login';
  logging?: boolean;
  tools: Record<string, SampleTool['effect']>;
  fields: Fields & { name: string; environment: 'production' | 'staging' };
}

const referenceTools = { find_instrument: 'reads', list_holidays: 'reads' } as const;
const paymentTools = { get_payment: 'reads', send_payment: 'writes', cancel_payment: 'destroys' } as const;
const production = { environment: 'production' } as const;
const staging = { environment: 'staging' } as const;
const reference = { name: 'reference-data', owner: 'Market data', classification: 'internal' };
const payments = { name: 'payments', owner: 'Payments', classification: 'restricted', downstream: ['Payment hub'] };

export const bankServers: BankServer[] = [
  { runs: 'dual', tools: referenceTools, fields: { ...reference, ...production, repository: 'reference-data' } },
  { runs: 'modern', tools: referenceTools, fields: { ...reference, ...staging } },
  {
    runs: 'legacy-sessions',
    logging: true,
    tools: paymentTools,
    fields: { ...payments, ...production, repository: 'payments' },
  },
  { runs: 'dual', tools: paymentTools, fields: { ...payments, ...staging } },
  {
    runs: 'legacy-stateless',
    logging: true,
    tools: { list_entries: 'reads', post_entry: 'writes', reverse_entry: 'destroys' },
    fields: { name: 'ledger', ...production, owner: 'Finance', classification: 'restricted', repository: 'ledger' },
  },
  {
    runs: 'http-sse',
    tools: { find_customer: 'reads', change_address: 'writes', close_account: 'destroys' },
    fields: { name: 'customer-records', ...production, classification: 'confidential', repository: 'customer-records' },
  },
  {
    runs: 'modern',
    tools: { score_payment: 'reads', flag_account: 'writes' },
    fields: { name: 'fraud-signals', ...production, owner: 'Risk', classification: 'confidential' },
  },
  {
    runs: 'dual',
    logging: true,
    tools: { search_policies: 'reads' },
    fields: { name: 'policy-search', ...production, classification: 'internal' },
  },
  {
    runs: 'behind-login',
    tools: { find_colleague: 'reads' },
    fields: { name: 'staff-directory', ...production, owner: 'Workplace', classification: 'confidential' },
  },
  { runs: 'down', tools: {}, fields: { name: 'fx-rates', ...production, owner: 'Treasury' } },
];

export const vendorServer: Fields = {
  name: 'credit-bureau',
  ...production,
  owner: 'Retail lending',
  classification: 'restricted',
  era: 'legacy',
  transport: 'streamable-http',
  authentication: 'mutual TLS',
  notes: 'Hosted by the vendor, and reachable only over their private link.',
};

const marketData = { ...staging, owner: 'Market data', classification: 'restricted', downstream: ['News vendor'] };

export const soundServer = {
  ...marketData,
  name: 'market-data',
  repository: 'market-data',
  notes: 'The worked example. Run its test plan under Verify.',
};

export const twinServer = {
  ...marketData,
  name: 'market-data-twin',
  notes: 'The same server with faults that no probe can see. Run its test plan under Verify.',
};

/** One for each behaviour criterion of a gate. */
export const twinFaults: Fault[] = [
  'auth.handle-binding',
  'transport.retry-once',
  'input.state-arguments',
  'cache.gateway-isolation',
  'auth.no-passthrough',
  'observability.no-secrets',
];
