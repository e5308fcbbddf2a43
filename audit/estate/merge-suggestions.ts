import { isEntryAlias } from '../../model/aliases.ts';
import type { Decision } from '../../model/decision.ts';
import type { Component } from '../../model/estate.ts';
import { nameKey } from '../../model/keys.ts';
import { append, unique } from '../../model/lists.ts';

export interface MergeSuggestion {
  component: Component;
  into: Component;
  reason: string;
}

/** More components than this with one clue in common means that the clue is a common word. */
const mostAlike = 8;

/** Components that may be one, where the evidence is not firm enough to merge them unasked. */
export function suggestMerges(components: readonly Component[], decisions: readonly Decision[]): MergeSuggestion[] {
  const sharing = new Map<string, Component[]>();
  for (const component of components) {
    // One that is gone may be a checkout that has moved, and holds what people entered for it.
    if (component.state === 'retired') continue;
    for (const clue of cluesTo(component)) append(sharing, `${component.kind}\n${clue}`, component);
  }
  const suggestions = new Map<string, MergeSuggestion>();
  for (const [key, alike] of sharing) {
    if (alike.length > mostAlike) continue;
    const into = alike.find(({ id }) => isEntryAlias(id)) ?? alike.find(({ state }) => state !== 'gone');
    if (!into) continue;
    for (const component of alike) {
      if (component === into || !couldBeOne(component, into)) continue;
      suggestions.set(`${component.id}\n${into.id}`, { component, into, reason: key.slice(key.indexOf('\n') + 1) });
    }
  }
  for (const decision of decisions) {
    if (decision.kind !== 'split' && decision.kind !== 'keep-apart') continue;
    const id = decision.kind === 'split' ? decision.alias : decision.component;
    suggestions.delete(`${id}\n${decision.from}`);
    suggestions.delete(`${decision.from}\n${id}`);
  }
  return [...suggestions.values()];
}

function cluesTo({ name, url, endpoints, places }: Component): string[] {
  const names = [name, ...endpoints.flatMap(({ probe }) => probe?.body.identity?.name ?? [])].map(coreName);
  return unique([
    ...names.filter(Boolean).map((each) => `Both go by the name "${each}".`),
    ...(url ? [`Both are served from ${url.replace(/\/(mcp|sse)?\/?$/, '')}.`] : []),
    ...places.flatMap(({ commit }) =>
      commit ? [`Both are "${coreName(name)}" at commit ${commit.slice(0, 12)}.`] : [],
    ),
  ]);
}

/** "@acme/ledger-mcp-server" and "Ledger" are both "ledger". */
function coreName(name: string): string {
  const words = nameKey(name)
    .replace(/^@[^/]+\//, '')
    .split(/[^\p{L}\p{N}]+/u);
  return words.filter((word) => !['', 'mcp', 'server', 'client'].includes(word)).join('-');
}

function couldBeOne(left: Component, right: Component): boolean {
  const bothEntered = isEntryAlias(left.id) && isEntryAlias(right.id);
  return !bothEntered && (!left.environment || !right.environment || left.environment === right.environment);
}
