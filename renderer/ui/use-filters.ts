import { useSearchParams } from 'react-router';

export type SetFilters<Name extends string> = (changes: Partial<Record<Name, string>>) => void;

/**
 * State that lives in the URL, so that it can be linked to and Back undoes it. A filter that is not set is ''.
 * `page` goes back to the start when anything else in the same hook changes.
 */
export function useFilters<Name extends string>(...names: Name[]): [Record<Name, string>, SetFilters<Name>] {
  const [params, setParams] = useSearchParams();
  const filters = Object.fromEntries(names.map((name) => [name, params.get(name) ?? ''])) as Record<Name, string>;

  function setFilters(changes: Partial<Record<string, string>>): void {
    const next = new URLSearchParams(location.search);
    // Typing a search is one step back, not one for each letter.
    const replace = next.has('q') && Boolean(changes.q);
    if (names.some((name) => name === 'page')) next.delete('page');
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace, preventScrollReset: true });
  }

  return [filters, setFilters];
}
