import { type ImportedColumn, importedColumns, importedHeaders } from '../../model/register-columns.ts';

/** Other names for each column, the likeliest first. */
const synonyms: Partial<Record<ImportedColumn, string>> = {
  name: 'server name, component, component name, server, service name, service, integration name, integration, system name, system, application name, app name, application, app, title, nom, nombre, bezeichnung',
  kind: 'component type, role, type',
  url: 'server url, endpoint url, endpoint, base url, service url, remote url, uri, address, server address, link',
  environment: 'env, stage, deployment environment, umgebung, environnement, entorno',
  owner:
    'owning team, owner team, team, owned by, service owner, technical owner, business owner, responsible team, responsible, maintainer, squad, contact, verantwortlich, responsable',
  era: 'protocol era, generation',
  uses: 'servers, servers used, uses servers, depends on, dependencies, connects to',
  classification: 'data classification, data class, sensitivity, data sensitivity, confidentiality',
  hostApplication: 'host app, host',
  sdk: 'sdk name, sdk package, library, framework',
  sdkVersion: 'library version',
  versions: 'protocol version, protocol revision, revision, spec version, supported versions, version',
  transport: 'transport type, protocol, connection, type',
  authentication: 'auth, authentication method, auth method, auth type, authn',
  authorizationServer: 'auth server, issuer, oauth issuer, identity provider, idp',
  tools: 'tool names',
  downstream: 'downstream tools, downstream systems, backends',
  callerNames: 'client info name',
  repository: 'repo, repository url, repo url, git url, git repository, source repository',
  command: 'command line, launch command, start command, cmd',
  cwd: 'working directory, cwd',
  env: 'env vars, variables',
  notes: 'comments, remarks, description',
  retired: 'decommissioned, archived',
  usedBy: 'clients, client name, consumers, callers',
};

/** Whatever the letter case, spacing, punctuation, plural, British spelling or "MCP" in front. */
function keyOf(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*?\)|[^\p{L}\p{N}]/gu, '')
    .replace(/^mcp(?=.)/, '')
    .replace('isation', 'ization');
}

const namesOf = new Map(
  importedColumns.map((column) => [
    column,
    [importedHeaders[column], ...(synonyms[column]?.split(',') ?? [])].map(keyOf),
  ]),
);

/** These mean many things, so they are taken only where what is under them fits. */
const vague: Partial<Record<ImportedColumn, [headers: string[], fits: RegExp]>> = {
  kind: [['role', 'type'], /^(mcp )?(server|client|host|gateway)/i],
  transport: [['protocol', 'connection', 'type'], /^(stdio|http|streamable|sse|websocket)/i],
  versions: [['version', 'revision'], /\b20\d\d\b/],
  hostApplication: [['host'], /^[^.:]+$/],
  environment: [['stage'], /^(prod|stag|dev|test|qa|uat|sandbox|pre)/i],
};

/** For each header, the column that it is taken for. `valuesAt` gives the cells under one. */
export function guessColumns(
  headers: readonly string[],
  valuesAt: (at: number) => string[] = () => [],
): (ImportedColumn | null)[] {
  const keys = headers.slice(0, 1000).map((header) => (header.length > 100 ? '' : keyOf(header)));
  const mapping: (ImportedColumn | null)[] = headers.map(() => null);
  const assign = (column: ImportedColumn, matches: (key: string, name: string) => boolean): void => {
    const [vagueNames, fits] = vague[column] ?? [];
    for (const name of mapping.includes(column) ? [] : (namesOf.get(column) ?? [])) {
      const at = keys.findIndex(
        (key, index) =>
          !mapping[index] &&
          matches(key, name) &&
          (!vagueNames?.includes(name) || valuesAt(index).every((value) => !value || fits?.test(value))),
      );
      if (at === -1) continue;
      mapping[at] = column;
      return;
    }
  };
  for (const column of importedColumns) assign(column, (key, name) => key === name);
  for (const column of importedColumns) assign(column, (key, name) => key === `${name}s` || `${key}s` === name);
  return mapping;
}

/** A title and notes may stand above the header. */
export const mostRowsAboveHeader = 50;

/** The row that names the most known columns, with how many. Where none does, the first of the fullest rows. */
export function findHeader(rows: readonly string[][]): { at: number; known: number; filled: number } {
  const scored = rows.slice(0, mostRowsAboveHeader).map((row, at) => ({
    at,
    known: guessColumns(row).filter(Boolean).length,
    filled: row.filter(Boolean).length,
  }));
  const named = scored.filter(
    ({ known, filled }) => known > 1 || (known === 1 && filled === 1 && rows.every((row) => !row[1])),
  );
  const [best] =
    named.length > 0
      ? named.sort((left, right) => right.known - left.known)
      : scored.sort((left, right) => right.filled - left.filled);
  return best ?? { at: 0, known: 0, filled: 0 };
}
