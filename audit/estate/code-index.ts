import { append } from '../../model/lists.ts';
import { foldersAbove, joinPath } from '../../model/paths.ts';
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

  /** The project at that place; else those inside it; else the one that it is inside. */
  near(place: string, role: Role): Find[] {
    const location = comparable(joinPath(place));
    const rings = [this.#at.get(location), this.#under.get(location)].filter((ring) => ring !== undefined);
    if (rings.length === 0)
      rings.push(
        foldersAbove(location)
          .map((folder) => this.#at.get(folder))
          .find(Boolean) ?? [],
      );
    const nearest = (wanted: (find: Find) => boolean): Find[] | undefined =>
      rings.map((ring) => ring.filter(wanted)).find((found) => found.length > 0);
    // Where neither the SDK nor the source settled the role, the person who named the place does.
    return nearest((find) => playsRole(find, role)) ?? nearest((find) => find.code?.unit.roles.length === 0) ?? [];
  }
}

function playsRole({ kind, code }: Find, role: Role): boolean {
  return kind === role && code?.unit.roles.includes(role) === true;
}

function comparable(location: string): string {
  return location.replace(/\.git(?=\/|$)/, '');
}
