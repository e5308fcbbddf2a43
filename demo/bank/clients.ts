import type { Fields } from '../../model/fields.ts';

function fromRepository(name: string, owner: string | undefined, uses: string[]): Fields {
  return { name, owner, repository: name, uses };
}

export const bankClients: Fields[] = [
  fromRepository('desk-agent', 'Trading', ['reference-data@production', 'payments@production', 'fraud-signals']),
  fromRepository('research-notebook', 'Research', ['reference-data@production', 'policy-search']),
  fromRepository('support-copilot', 'Customer service', ['customer-records', 'payments@production', 'fraud-signals']),
  fromRepository('onboarding-bot', undefined, ['reference-data@staging', 'policy-search', 'credit-bureau']),
  fromRepository('risk-monitor', 'Risk', ['fraud-signals', 'ledger']),
  fromRepository('reconciler', 'Finance', ['ledger', 'payments@production', 'reference-data@production', 'fx-rates']),
  fromRepository('statement-mailer', undefined, ['ledger']),
  fromRepository('release-checks', 'Platform', [
    'payments@staging',
    'reference-data@staging',
    'market-data',
    'market-data-twin',
  ]),
  {
    name: 'branch-kiosk',
    owner: 'Branch network',
    uses: ['customer-records', 'staff-directory'],
    notes: 'A vendor binary. Nobody has its source.',
  },
];
