import type { Estate, Records } from '../../model/estate.ts';

export function gatherEstate(_records: Records): Estate {
  return { components: [], integrations: [], sources: [], wrappers: [] };
}
