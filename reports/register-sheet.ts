import { crc32 } from 'node:zlib';
import { join as joinCommand } from 'shlex';
import type { Endpoint } from '../model/endpoint.ts';
import type { Component, Estate } from '../model/estate.ts';
import { nameKey } from '../model/keys.ts';
import { groupBy, unique } from '../model/lists.ts';
import {
  type EnteredColumn,
  enteredColumns,
  importedHeaders,
  joinItems,
  type RowCells,
  sheetOnlyHeaders,
} from '../model/register-columns.ts';
import type { ReportColumn, ReportTable } from '../model/report.ts';
import { dayOf, latest } from '../model/time.ts';
import type { Day } from '../model/vocabulary.ts';
import type { Report } from './report.ts';

/** The last cell of an exported row. By it an import tells edits from what was exported, and entries from findings. */
export interface RowRecord {
  id: string;
  /** The `cellDigest` of each cell that was not blank. */
  was: RowCells;
  /** What people had entered, where the cell shows something else. Blank where they had entered nothing. */
  entered: RowCells;
  /** The servers that were entered as used, where their names would not find them in another register. */
  uses?: string[];
  /** Cells such as 1.10 and 007, which a spreadsheet program that opens a CSV takes for numbers and rewrites. */
  exact?: RowCells;
}

type Cells = Record<EnteredColumn, string>;

/** Blind to what a spreadsheet program does to a cell that nobody edited. */
export function cellDigest(text: string): string {
  const bare = text.replace(/[\p{Cc}\s\u200B\u2060]+/gu, ' ').replace(/^[' ]+| $/g, '');
  return bare && crc32(bare.normalize('NFC')).toString(36);
}

/** What a spreadsheet program makes of a cell that looks like a number. Any other stays as it is. */
export function asNumber(text: string): string {
  return /^\d+(\.\d+)?$/.test(text) ? String(Number(text)) : text;
}

/** A component as the text of its cells. */
export class RegisterCells {
  readonly #byAlias: Map<string, Component>;
  readonly #byName: Map<string, Component[]>;
  readonly #serversOf: Map<string, Estate['integrations']>;

  constructor({ components, integrations }: Estate) {
    this.#byAlias = new Map(components.flatMap((each) => each.aliases.map((alias) => [alias, each])));
    this.#byName = groupBy(
      components.filter(({ kind }) => kind === 'server' || kind === 'gateway'),
      ({ name }) => nameKey(name),
    );
    this.#serversOf = groupBy(integrations, ({ client }) => client);
  }

  find(alias: string): Component | undefined {
    return this.#byAlias.get(alias);
  }

  /** The shortest text that names one server. */
  label({ id, name, environment, url }: Component): string {
    const namesakes = this.#byName.get(nameKey(name)) ?? [];
    if (namesakes.length <= 1) return name;
    const isAlone = environment && namesakes.filter((each) => each.environment === environment).length === 1;
    return isAlone ? `${name}@${environment}` : (url ?? id);
  }

  /** Entered or found. */
  serversUsedBy({ id }: Component): Component[] {
    return this.#components(this.#serversOf.get(id)?.map(({ server }) => server));
  }

  /** What people entered. */
  entered({ declared }: Component): Cells {
    const { endpoint, uses, retired, ...rest } = declared;
    const cells = Object.fromEntries(enteredColumns.map((column) => [column, ''])) as Cells;
    for (const [name, value] of Object.entries(rest)) {
      cells[name as EnteredColumn] = Array.isArray(value) ? joinItems(value) : value;
    }
    return Object.assign(cells, endpoint && endpointCells(endpoint), {
      uses: this.#labels(this.#components(uses)),
      retired: retired ? 'yes' : '',
    });
  }

  /** What the register shows: findings where there are any, and otherwise what was entered. */
  shown(component: Component, entered = this.entered(component)): Cells {
    const { name, kind, era, sdks, declared, url, endpoints } = component;
    const found = !declared.endpoint && endpoints[0]?.endpoint;
    return {
      ...entered,
      ...(found && { url: url ?? '', command: url ? '' : joinCommand(found.command ?? []) }),
      name,
      kind,
      era,
      uses: this.#labels(this.serversUsedBy(component)),
      sdk: joinItems(sdks.map((sdk) => sdk.package)) || entered.sdk,
      sdkVersion: joinItems(sdks.flatMap(({ version, range }) => version ?? range ?? [])) || entered.sdkVersion,
      versions: joinItems(component.versions),
      transport: joinItems(component.transports),
      authentication: component.authentication ?? '',
      authorizationServer: component.authorizationServers.join('; '),
      capabilities: joinItems(component.capabilities),
      extensions: joinItems(component.extensions),
      tools: joinItems(component.tools),
    };
  }

  #components(aliases: readonly string[] = []): Component[] {
    return unique(aliases.flatMap((alias) => this.find(alias) ?? []));
  }

  #labels(servers: readonly Component[]): string {
    return joinItems(servers.map((server) => this.label(server)));
  }
}

function endpointCells({ url, query, headers, command, cwd, env }: Endpoint): RowCells {
  const pairs = (values: Record<string, string>, between: string): string[] =>
    Object.entries(values).map(([name, value]) => `${name}${between}${value}`);
  const search = pairs(query, '=').map((pair) => pair.replace(/^([^=]*)=$/, '$1'));
  return {
    url: search.length > 0 ? `${url}?${search.join('&')}` : (url ?? ''),
    headers: joinItems(pairs(headers, ': ')),
    command: joinCommand(command ?? []),
    cwd: cwd ?? '',
    env: joinItems(pairs(env, '=')),
  };
}

export function evidenceDay({ side }: Component): Day | null {
  const at = latest(side.evidence.map((each) => each.at));
  return at && dayOf(at);
}

const wide: Partial<Record<EnteredColumn, number>> = { name: 28, url: 44, uses: 40, sdk: 30, tools: 40, notes: 40 };

/** One row for each component, in a form that `import` reads back. */
export function registerSheet({ result, whole, scope }: Report): ReportTable {
  const cells = new RegisterCells(whole);
  const isNarrowed = Object.keys(scope).length > 0;
  const columns: ReportColumn[] = [
    ...enteredColumns.map((column) => ({ header: importedHeaders[column], width: wide[column] ?? 18 })),
    ...sheetOnlyHeaders.map((header) => ({
      header,
      width: 18,
      kind: header.endsWith('date') ? ('day' as const) : undefined,
    })),
    { header: importedHeaders.record, width: 28 },
  ];
  const rows = result.components.map((component) => {
    const { id, state, side, declared } = component;
    const entered = cells.entered(component);
    const shown = cells.shown(component, entered);
    const record: RowRecord = { id, was: {}, entered: {} };
    for (const column of enteredColumns) {
      if (shown[column]) record.was[column] = cellDigest(shown[column]);
      if (asNumber(shown[column]) !== shown[column]) record.exact = { ...record.exact, [column]: shown[column] };
      if (shown[column] !== entered[column]) record.entered[column] = entered[column];
    }
    const isNamedHere = (alias: string): boolean => Boolean(cells.find(alias)?.declared.name);
    if (isNarrowed || !declared.uses?.every(isNamedHere)) record.uses = declared.uses;
    return [
      ...enteredColumns.map((column) => shown[column] || null),
      ...[state, side.basis, evidenceDay(component), side.reason, JSON.stringify(record)],
    ];
  });
  return { title: 'Register', columns, rows, empty: 'The register is empty.' };
}
