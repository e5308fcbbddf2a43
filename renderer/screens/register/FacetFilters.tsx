import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  Empty,
  type FilterOption,
  FilterSelect,
  SearchField,
  type SetFilters,
  Toolbar,
} from '../../ui/index.ts';

interface FacetFiltersProps<Name extends string> {
  labels: Record<Name, string>;
  facets: Record<NoInfer<Name>, FilterOption[]>;
  filters: Record<NoInfer<Name>, string>;
  setFilters: SetFilters<NoInfer<Name>>;
}

export function FacetFilters<Name extends string>({
  labels,
  facets,
  filters,
  setFilters,
}: FacetFiltersProps<Name>): ReactNode {
  return (Object.keys(labels) as Name[]).map((name) => (
    <FilterSelect
      key={name}
      label={labels[name]}
      value={filters[name]}
      options={facets[name]}
      onChange={(value) => setFilters({ [name]: value } as Record<Name, string>)}
    />
  ));
}

/** Shows only while a filter is set. */
export function ClearFilters({
  filters,
  setFilters,
}: {
  filters: Record<string, string>;
  setFilters: SetFilters<string>;
}): ReactNode {
  const set = Object.keys(filters).filter((name) => filters[name] && name !== 'sort' && name !== 'page');
  if (set.length === 0) return null;
  return (
    <Button variant="ghost" onClick={() => setFilters(Object.fromEntries(set.map((name) => [name, ''])))}>
      Clear filters
    </Button>
  );
}

export function NoMatches(): ReactNode {
  return (
    <Empty icon={SearchX} title="Nothing matches">
      Change the search, or clear the filters.
    </Empty>
  );
}

interface ListToolbarProps<Name extends string> extends Pick<FacetFiltersProps<Name>, 'labels' | 'facets'> {
  /** What the rows are, such as "sources". */
  of: string;
  filters: Record<NoInfer<Name> | 'q', string>;
  setFilters: SetFilters<NoInfer<Name> | 'q'>;
  /** Filters that are not facets. */
  children?: ReactNode;
}

/** The search and filters of a list that the core pages. */
export function ListToolbar<Name extends string>({ of, children, ...list }: ListToolbarProps<Name>): ReactNode {
  const setFilters = list.setFilters as SetFilters<string>;
  return (
    <Toolbar>
      <SearchField label={`Search ${of}`} value={list.filters.q} onChange={(q) => setFilters({ q })} />
      <FacetFilters {...list} setFilters={setFilters} />
      {children}
      <ClearFilters filters={list.filters} setFilters={setFilters} />
    </Toolbar>
  );
}
