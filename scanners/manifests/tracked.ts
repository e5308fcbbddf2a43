import { packageKey, sdks } from '../../knowledge/sdks.ts';
import type { Wrapper } from '../../model/decision.ts';
import { groupBy } from '../../model/lists.ts';

/** The packages that a scan reports: known SDKs, and the user's own wrappers. */
export class Tracked {
  readonly #names: Map<string, string>;
  readonly #mentions = new Map<string, RegExp>();

  constructor(wrappers: readonly Wrapper[]) {
    const packages = [
      ...wrappers.map(({ ecosystem, package: name }) => ({ ecosystem, name })),
      ...sdks.flatMap(({ ecosystem, names }) => names.map((name) => ({ ecosystem, name }))),
    ];
    this.#names = new Map(packages.map(({ ecosystem, name }) => [packageKey(ecosystem, name), name]));
    for (const [ecosystem, group] of groupBy(packages, (one) => one.ecosystem)) {
      // Any punctuation stands for any other, which covers each ecosystem's spellings and needs no escaping.
      const spellings = group.map(({ name }) => name.replace(/^\W/, '').replace(/[\W_]+/g, '.'));
      this.#mentions.set(ecosystem, new RegExp(`\\b(?:${spellings.join('|')})\\b`, 'i'));
    }
  }

  /** Its usual spelling, or undefined for a package that is not tracked. */
  nameOf(ecosystem: string, name: string): string | undefined {
    return this.#names.get(packageKey(ecosystem, name));
  }

  isMentioned(ecosystem: string, text: string): boolean {
    return this.#mentions.get(ecosystem)?.test(text) ?? false;
  }
}
