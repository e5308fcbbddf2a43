import { append } from '../../model/lists.ts';
import { foldersAbove, isWithin, joinPath } from '../../model/paths.ts';
import type { Role } from '../../model/vocabulary.ts';
import type { Find } from './finds.ts';

/** Looks projects up by the path or git URL that a person or a launcher gives for them. */
export class CodeIndex {
  readonly #at = new Map<string, Find[]>();
  readonly #under = new Map<string, Find[]>();

  constructor(finds: Iterable<Find>) {
    for (const find of finds) {
      if (!find.code) continue;
      const location = comparable(find.code.location);
      append(this.#at, location, find);
      for (const folder of foldersAbove(location)) append(this.#under, folder, find);
    }
  }

  /** The project at that place; else those inside it; else the one that it is inside, if that has MCP code there. */
  near(place: string, role: Role): Find[] {
    const location = comparable(joinPath(place));
    const rings = [this.#at.get(location), this.#under.get(location)].filter((ring) => ring !== undefined);
    const holding = (): Find[] => this.#around(location).filter((find) => hasCodeAt(find, location));
    return nearest(rings.length > 0 ? rings : [holding()], role);
  }

  /** The servers that a script or project folder may start. A built script is not where its source is. */
  running(script: string): Find[] {
    const near = this.near(script, 'server');
    return near.length > 0 ? near : nearest([this.#around(comparable(joinPath(script)))], 'server');
  }

  #around(location: string): Find[] {
    return [location, ...foldersAbove(location)].map((folder) => this.#at.get(folder)).find(Boolean) ?? [];
  }
}

function nearest(rings: Find[][], role: Role): Find[] {
  const first = (wanted: (find: Find) => boolean): Find[] | undefined =>
    rings.map((ring) => ring.filter(wanted)).find((found) => found.length > 0);
  // Where neither the SDK nor the source settled the role, the person who named the place does.
  return first((find) => playsRole(find, role)) ?? first((find) => find.code?.unit.roles.length === 0) ?? [];
}

function hasCodeAt({ code }: Find, location: string): boolean {
  if (!code) return false;
  const source = code.scan.body.source.locator;
  return [...code.signals, ...code.usages].some(({ file }) => isWithin(comparable(joinPath(source, file)), location));
}

function playsRole({ kind, code }: Find, role: Role): boolean {
  return kind === role && code?.unit.roles.includes(role) === true;
}

function comparable(location: string): string {
  return location.replace(/\.git(?=\/|$)/, '');
}
