export const glossary = {
  era: 'Which side of the 2026-07-28 revision a client or server speaks: legacy, modern or both (dual).',
  legacy:
    'Speaks only revision 2025-11-25 or earlier, with the initialize handshake. It cannot talk to a modern-only peer.',
  dual: 'Speaks both 2026-07-28 and an earlier revision, so it works with either kind of peer. This is a good state.',
  modern: 'Speaks only the stateless 2026-07-28 revision. It cannot talk to a legacy-only peer.',
  mixed: 'Replicas behind one address disagree about the era, so a call may work once and fail the next time.',
  unknown: 'The evidence is missing, stale or blocked. Unknown never counts as a pass.',
  basis: 'How a claim is known: tested, observed in traffic, predicted from code or a probe, or declared by a person.',
  tested: 'Shown by a real connection that mcp-estate made.',
  observed: 'Seen in real traffic.',
  predicted: 'Worked out from an SDK version, source code, a config or a probe of one side.',
  declared: 'Entered by a person, and not checked.',
  verdict: 'Whether a client and a server can work together: works, at risk, breaks or unknown.',
  works: 'The two agree on a revision, and the client relies on nothing that would be lost.',
  'at-risk': 'A basic call succeeds, but something that the pairing relies on may not.',
  breaks: 'The client cannot connect to the server.',
  component: 'A server, client, host application or gateway. One component may be seen in many places.',
  integration: 'One client that uses one server, in one environment. The matrix calls it a pairing.',
  pairing: 'One client that uses one server, in one environment. The register calls it an integration.',
  gate: 'The criteria that a server or slice must meet before it moves. Failed, unknown or stale evidence keeps it closed.',
  slice: 'A group of pairings that migrate together.',
  unpinned: 'The launcher fetches whatever version is newest, so its era can change overnight.',
  'self-declared': 'The caller gave this name itself, in traffic. Nothing has confirmed it.',
} as const;

export type GlossaryTerm = keyof typeof glossary;
