import { uniqueBy } from '../../model/lists.ts';
import { type ImportedColumn, importedColumns, importedHeaders } from '../../model/register-columns.ts';

/** Other names for each column, the likeliest first. */
const synonyms: Partial<Record<ImportedColumn, string>> = {
  name: 'server name, component, component name, server, service name, service, integration name, integration, system name, system, application name, app name, application, app, title, nom, nombre, bezeichnung',
  kind: 'component type, role, type',
  url: 'server url, endpoint url, endpoint, server endpoint, endpoint address, base url, service url, remote url, uri, address, server address, link',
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

/** "Era (target)" and "Owner (backup)" do not say what is so today. */
const otherMatter =
  /\b(target|planned|future|next|goal|desired|proposed|old|previous|former|backup|deputy|secondary|docs?)\b/;

/** Whatever the letter case, spacing, punctuation, remark in brackets, British spelling or "MCP" in front. */
function keyOf(header: string): string {
  if (header.length > 100) return '';
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*?\)/g, (remark) => (otherMatter.test(remark) ? remark : ''))
    .replace(/[^\p{L}\p{N}]/gu, '')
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

/**
 * For each header, the column that it is taken for. `valuesAt` gives the cells under one.
 * Two with an equal claim and different cells are both taken, so that someone has to choose.
 */
export function guessColumns(
  headers: readonly string[],
  valuesAt: (at: number) => string[] = () => [],
): (ImportedColumn | null)[] {
  const keys = headers.slice(0, 1000).map(keyOf);
  const mapping: (ImportedColumn | null)[] = headers.map(() => null);
  const assign = (column: ImportedColumn, matches: (key: string, name: string) => boolean): void => {
    const [vagueNames, fits] = vague[column] ?? [];
    for (const name of mapping.includes(column) ? [] : (namesOf.get(column) ?? [])) {
      const found = [...keys.keys()].filter(
        (at) =>
          !mapping[at] &&
          matches(keys[at] ?? '', name) &&
          (!vagueNames?.includes(name) || valuesAt(at).every((value) => !value || fits?.test(value))),
      );
      if (found.length === 0) continue;
      const rivals = found.length > 1 ? rivalsAmong(found, headers, valuesAt) : found;
      for (const at of column === 'notes' ? rivals.slice(0, 1) : rivals) mapping[at] = column;
      return;
    }
  };
  for (const column of importedColumns) assign(column, (key, name) => key === name);
  for (const column of importedColumns) assign(column, (key, name) => key === `${name}s` || `${key}s` === name);
  // Beside a URL, "Server" or "Depends on" names a machine or a database: only a client uses MCP servers.
  const [uses, url] = [mapping.indexOf('uses'), mapping.indexOf('url')];
  if (uses !== -1 && url !== -1 && keys[uses] !== 'uses') {
    const urls = valuesAt(url);
    if (valuesAt(uses).some((value, row) => /\p{L}/u.test(value) && isAddress(urls[row]))) mapping[uses] = null;
  }
  return mapping;
}

/** A header with no remark outranks one with a remark, and an empty column or a copy is no rival. */
function rivalsAmong(found: number[], headers: readonly string[], valuesAt: (at: number) => string[]): number[] {
  const plain = found.filter((at) => !headers[at]?.includes('('));
  const best = plain.length > 0 ? plain : found;
  const filled = best.filter((at) => valuesAt(at).some(Boolean));
  return filled.length > 0 ? uniqueBy(filled, (at) => JSON.stringify(valuesAt(at))) : best.slice(0, 1);
}

export function isAddress(cell = ''): boolean {
  return /^https?:\/\//i.test(cell);
}

/** Tells whether a row is the header over again, and whether its columns are then in the same order. */
export function repeatOf(headers: readonly string[]): (cells: readonly string[]) => 'same' | 'reordered' | null {
  const keys = headers.map(keyOf);
  const known = new Set(keys.filter(Boolean));
  return (cells) => {
    if (!cells.every((cell) => !cell || known.has(keyOf(cell)))) return null;
    const own = cells.map(keyOf);
    if (keys.every((key, at) => key === (own[at] ?? ''))) return 'same';
    return new Set(own.filter(Boolean)).size === known.size ? 'reordered' : null;
  };
}

/** A title and notes may stand above the header. */
export const mostRowsAboveHeader = 50;

/**
 * The first row that names a Name and a URL column, or else the one that names the most known columns, with how many.
 * Where none does, the first of the fullest rows.
 */
export function findHeader(rows: readonly string[][]): { at: number; known: number; filled: number } {
  const scored = rows.slice(0, mostRowsAboveHeader).map((row, at) => {
    // A row of data may well hold words such as "Server" and "Tools".
    const columns = row.some(isAddress) ? [] : guessColumns(row).filter(Boolean);
    return { at, columns, known: columns.length, filled: row.filter(Boolean).length };
  });
  const complete = scored.find(({ columns }) => columns.includes('name') && columns.includes('url'));
  if (complete) return complete;
  const named = scored.filter(
    ({ known, filled }) => known > 1 || (known === 1 && filled === 1 && rows.every((row) => !row[1])),
  );
  const [best] =
    named.length > 0
      ? named.sort((left, right) => right.known - left.known)
      : scored.sort((left, right) => right.filled - left.filled);
  return best ?? { at: 0, known: 0, filled: 0 };
}
