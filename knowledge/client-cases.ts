/** The servers that are staged for a client. Each differs from `dual` in what it names, so that a change in the client has one cause. */

export interface SignIn {
  /** The challenge names no metadata, and the issuer publishes only OpenID configuration. */
  wellKnownOnly?: boolean;
  offersCimd?: boolean;
  /** `absent` is advertised and not sent; `unadvertised` is neither. */
  iss?: 'slash' | 'case' | 'absent' | 'unadvertised';
  hidesPkce?: boolean;
  misnamesIssuer?: boolean;
  /** What happens to a token once it has been used. */
  afterUse?: 'expire' | 'revoke' | 'change-issuer';
}

export interface ClientCase {
  title: string;
  speaks: 'both' | 'legacy' | 'modern' | 'future';
  /** How a legacy server refuses a modern request. `bare` is an empty 400, or silence on stdio. */
  refusal?: number | 'bare';
  twist?: 'streams' | 'odd-result' | 'lists' | 'input' | 'tasks' | 'cut-read' | 'cut-write' | 'drop-write' | 'restart';
  signIn?: SignIn;
  /** Keeps the address, the issuers and the credentials of the case before. */
  continues?: boolean;
}

const newIssuer: SignIn = { wellKnownOnly: true, iss: 'unadvertised', afterUse: 'change-issuer' };

const table = {
  dual: { title: 'A server of both eras', speaks: 'both' },
  legacy: { title: 'A legacy server', speaks: 'legacy', refusal: -32000 },
  'modern-only': { title: 'A modern-only server that streams its replies', speaks: 'modern', twist: 'streams' },
  'legacy-bare': { title: 'A legacy server that gives no error code', speaks: 'legacy', refusal: 'bare' },
  'legacy-32601': { title: 'A legacy server that answers -32601', speaks: 'legacy', refusal: -32601 },
  'legacy-32602': { title: 'A legacy server that answers -32602', speaks: 'legacy', refusal: -32602 },
  'future-only': { title: 'A server with no revision in common', speaks: 'future' },
  'odd-result': { title: 'Results of an unknown type', speaks: 'both', twist: 'odd-result' },
  lists: { title: 'A paged, cacheable list with a bad tool', speaks: 'both', twist: 'lists' },
  input: { title: 'Calls that ask for input', speaks: 'both', twist: 'input' },
  tasks: { title: 'A call that becomes a task', speaks: 'both', twist: 'tasks' },
  'cut-read': { title: 'A read that is cut short', speaks: 'both', twist: 'cut-read' },
  'cut-write': { title: 'A write that is cut short', speaks: 'both', twist: 'cut-write' },
  'drop-write': { title: 'A write whose connection drops', speaks: 'both', twist: 'drop-write' },
  restart: { title: 'A server that exits while the client listens', speaks: 'both', twist: 'restart' },
  'sign-in': {
    title: 'Sign-in, and a token that expires',
    speaks: 'both',
    signIn: { offersCimd: true, afterUse: 'expire' },
  },
  revocation: {
    title: 'The same server again, and a grant that is revoked',
    speaks: 'both',
    signIn: { offersCimd: true, afterUse: 'revoke' },
    continues: true,
  },
  'new-issuer': { title: 'A server that changes its issuer', speaks: 'both', signIn: newIssuer },
  'new-issuer-again': { title: 'The same server after the change', speaks: 'both', signIn: newIssuer, continues: true },
  'iss-slash': { title: 'An iss with a slash added', speaks: 'both', signIn: { iss: 'slash' } },
  'iss-case': { title: 'An iss in another letter case', speaks: 'both', signIn: { iss: 'case' } },
  'iss-absent': { title: 'An iss that is promised and not sent', speaks: 'both', signIn: { iss: 'absent' } },
  'no-pkce': { title: 'An issuer that does not advertise PKCE', speaks: 'both', signIn: { hidesPkce: true } },
  'wrong-issuer': { title: 'Metadata that names another issuer', speaks: 'both', signIn: { misnamesIssuer: true } },
} satisfies Record<string, ClientCase>;

export type CaseId = keyof typeof table;

/** In the order in which a person is taken through them: those that settle the era come first. */
export const clientCases: Record<CaseId, ClientCase> = table;
export const caseIds = Object.keys(table) as CaseId[];
export const legacyCases = caseIds.filter((id) => clientCases[id].speaks === 'legacy');

/** What the stage and its judge have to agree on. */
export const staged = {
  badTool: 'bad_header',
  toolAfterBadTool: 'region_code',
  secondPage: 'page-2',
  namedMetadataPath: '/metadata/resource',
  pollMilliseconds: 150,
} as const;
