const server = 'reference-data@production';

/** A read-only service has little to test: its plan says what it lacks, and drills the rollback. */
export const readOnlyPlans = [
  {
    server,
    text: `server: ${server}

rollback:
  calls:
    - { tool: find_instrument, arguments: { text: ACME } }
    - { tool: list_holidays }

absent:
  handles: No tool returns one
  writes: Every tool only reads
  slowCalls: Every call is a look-up
  input: No tool asks for anything
  subscriptions: The data changes only with a release
  privateData: Every caller sees the same data
  authorization: It is open within the bank's network
  downstream: It calls no other service
  tracing: It exports no spans
`,
  },
];
