import type { MarketData } from './deployment.ts';
import { tokenVariable } from './tokens.ts';

function bearer(grant: Parameters<typeof tokenVariable>[0]): string {
  return `headers: { Authorization: "Bearer \${env:${tokenVariable(grant)}}" }`;
}

/** The example plan. `server` is the deployment's URL, or its name in the register. */
export function examplePlan(server: string, { replicas, collectorPort, newsPort }: MarketData): string {
  return `server: ${server}
replicas: [${replicas.join(', ')}]
identities:
  rates-desk: { ${bearer('RATES_DESK')} }
  equity-desk: { ${bearer('EQUITY_DESK')} }

handles:
  - create: { tool: open_context, arguments: { asOf: "2026-12-31", purpose: Year-end review } }
    at: /structuredContent/contextId
    use: { tool: get_quotes, arguments: { contextId: "\${handle}", symbol: ACME } }
    expiry: { arguments: { validSeconds: 0.1 }, afterSeconds: 0.15 }

retries:
  - call: &order
      tool: submit_order
      arguments: { key: "\${unique}", symbol: ACME, quantity: 10, venue: XLON }
    answers: &approve { approval: { approve: true } }
    witness: { tool: count_orders }
    at: /structuredContent/count

inputs:
  - call: *order
    answers: *approve
    other: { arguments: { quantity: 10000 } }
    witness: { tool: count_orders }
    at: /structuredContent/count
    expiry: { arguments: { approveWithinSeconds: 0.1 }, afterSeconds: 0.15 }

paramHeaders:
  - call: *order
    answers: *approve
    witness: { tool: count_orders }
    at: /structuredContent/count

cancellations:
  - call: { tool: run_backtest, arguments: { days: 12 } }
    witness: { tool: get_usage }
    at: /structuredContent/days

progress:
  - call: { tool: run_backtest, arguments: { days: 3 } }

tasks:
  - call: { tool: build_report }
    answers: { currency: { currency: EUR } }
    expiry: { arguments: { keepSeconds: 1 }, afterSeconds: 1 }

subscriptions:
  - trigger: { tool: watch, arguments: { symbol: ACME } }
    resource: watchlist://shared

privateReads:
  - resource: positions://mine

tokens:
  otherAudience: { ${bearer('OTHER_AUDIENCE')} }
  expired: { ${bearer('EXPIRED')} }
  underScoped:
    ${bearer('READ_ONLY')}
    call: *order

downstream:
  listen: ${newsPort}
  call: { tool: get_news, arguments: { symbol: ACME } }

tracing:
  listen: ${collectorPort}
  call: { tool: get_news, arguments: { symbol: ACME } }
  failing: { tool: get_news, arguments: { symbol: "no such symbol" } }
  waitSeconds: 1

# The stateless legacy path cannot ask for an approval, so after a rollback nobody can place an order.
rollback: { except: [submit_order] }
`;
}
