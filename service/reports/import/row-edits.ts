import type { Decision } from '../../../model/decision.ts';
import { UserError } from '../../../model/errors.ts';
import type { Component, Estate } from '../../../model/estate.ts';
import { nameKey } from '../../../model/keys.ts';
import { groupBy } from '../../../model/lists.ts';
import {
  type EnteredColumn,
  enteredColumns,
  joinItems,
  type RowCells,
  splitItems,
} from '../../../model/register-columns.ts';
import { cellDigest, RegisterCells } from '../../../reports/register-sheet.ts';
import { mask } from '../../../scanners/secrets/redact-shapes.ts';
import { isPlaceholder, revisionsIn } from './cell-values.ts';
import { isClientRow, type SheetRow } from './sheet-rows.ts';

export interface RowEdit {
  /** The component that the row is about, where the register has it. */
  known: Component | undefined;
  /** The cells to enter. A blank one takes back what was entered. */
  cells: RowCells;
  /** The servers it uses by alias, where its record restores them. */
  uses?: string[];
}

const httpColumns = ['url', 'headers'] as const;
const stdioColumns = ['command', 'cwd', 'env'] as const;
const endpointColumns: readonly EnteredColumn[] = [...httpColumns, ...stdioColumns];

export function holdsMask(cells: RowCells): boolean {
  return endpointColumns.some((column) => cells[column]?.includes(mask));
}

/**
 * Decides which cells of a row are a person's word. An edited cell is. An unedited one restores what had been entered,
 * but only where this register has never been told anything on that matter, so an old export undoes no later edit.
 */
export class RowEdits {
  readonly #cells: RegisterCells;
  readonly #byName: Map<string, Component[]>;
  readonly #described = new Set<string>();

  constructor(estate: Estate, decisions: readonly Decision[]) {
    this.#cells = new RegisterCells(estate);
    this.#byName = groupBy(estate.components, ({ name }) => nameKey(name));
    for (const decision of decisions) {
      if (decision.kind !== 'describe') continue;
      for (const field in decision.fields) this.#described.add(`${field} ${decision.component}`);
    }
  }

  of(row: SheetRow): RowEdit {
    const { cells, record } = row;
    const known = (record && this.#cells.find(record.id)) || this.#namesake(cells);
    const shown: RowCells = known && !record ? this.#cells.shown(known) : {};
    const edits: RowCells = {};
    const restored: RowCells = {};
    for (const column of enteredColumns) {
      const text = cells[column];
      if (text === undefined) continue;
      const value = column !== 'name' && isPlaceholder(text, column) ? '' : text;
      if (!record) {
        // In a sheet of one's own, a blank cell says nothing.
        if (value && digestOf(column, value) !== cellDigest(shown[column] ?? '')) edits[column] = value;
      } else if (![cellDigest(text), digestOf(column, text)].includes(record.was[column] ?? '')) {
        edits[column] = value;
      } else if (!this.#wasDescribed(known, column)) {
        const entered = record.entered[column] ?? text;
        if (entered) restored[column] = entered;
      }
    }
    if (endpointColumns.some((column) => column in edits)) {
      for (const column of endpointColumns) delete restored[column];
      Object.assign(edits, this.#wholeEndpoint(cells, edits, known));
    }
    if (known && edits.uses)
      edits.uses = this.#enteredUses(known, row.isMention ? `${shown.uses}; ${edits.uses}` : edits.uses);
    const uses = restored.uses === undefined ? undefined : record?.uses;
    if (uses) delete restored.uses;
    return { known, uses, cells: { ...restored, ...edits } };
  }

  named(name: string): Component[] {
    return this.#byName.get(nameKey(name)) ?? [];
  }

  /** The one component that has the row's name, and nothing that sets it apart from the row. */
  #namesake(cells: RowCells): Component | undefined {
    const { name = '', environment, kind, url } = cells;
    const [only, ...others] = this.named(name).filter(
      (each) =>
        (environment === undefined || nameKey(environment) === nameKey(each.environment ?? '')) &&
        (kind ? nameKey(kind) === each.kind : !isClientRow(cells) || each.kind !== 'server') &&
        (!url || url === each.url || each.declared.endpoint),
    );
    return others.length === 0 ? only : undefined;
  }

  #wasDescribed(known: Component | undefined, column: EnteredColumn): boolean {
    const field = endpointColumns.includes(column) ? 'endpoint' : column;
    return known?.aliases.some((alias) => this.#described.has(`${field} ${alias}`)) ?? false;
  }

  /** An endpoint is entered whole, so a change to one of its cells brings the others with it. */
  #wholeEndpoint(cells: RowCells, edits: RowCells, known: Component | undefined): RowCells {
    const entered: RowCells = known ? this.#cells.entered(known) : {};
    const current = (column: EnteredColumn): string => edits[column] ?? (cells[column] || entered[column] || '');
    const isStdio = Boolean(edits.command) || (!edits.url && Boolean(current('command')));
    const whole: RowCells = { url: '', command: '' };
    for (const column of isStdio ? stdioColumns : httpColumns)
      whole[column] = isPlaceholder(current(column)) ? '' : current(column);
    if (known && holdsMask(whole))
      throw new UserError(
        `its address was changed but still holds ${mask} in place of a secret: type the value again, or write \${env:NAME}.`,
      );
    return { ...whole, ...edits };
  }

  /** A use that a scan found stays a finding. Servers go by id, since this sheet may also rename them. */
  #enteredUses(client: Component, text: string): string {
    const used = new Map(this.#cells.serversUsedBy(client).map((server) => [this.#cells.label(server), server]));
    const isEntered = ({ aliases }: Component): boolean =>
      aliases.some((alias) => client.declared.uses?.includes(alias));
    return joinItems(
      splitItems(text).flatMap((name) => {
        const server = used.get(name);
        return server ? (isEntered(server) ? server.id : []) : name;
      }),
    );
  }
}

function digestOf(column: EnteredColumn, text: string): string {
  try {
    return cellDigest(column === 'versions' ? joinItems(revisionsIn(text)) : text);
  } catch {
    // It then counts as edited, and is refused when it is read.
    return cellDigest(text);
  }
}
