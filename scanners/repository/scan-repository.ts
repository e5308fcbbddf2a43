import { basename } from 'node:path';
import type { Wrapper } from '../../model/decision.ts';
import { compareText, uniqueBy } from '../../model/lists.ts';
import type { Problem, ScanReport, Source } from '../../model/scan.ts';
import type { Work } from '../../model/vocabulary.ts';
import { readFolderBinaries } from '../deployed/folder-binaries.ts';
import { readProjectConfigs } from '../hosts/project-configs.ts';
import { folderAndAbove } from '../manifests/tree.ts';
import { analyseSource } from '../source/analyse.ts';
import { withInstalledVersions } from './installed.ts';
import { openRepository } from './open-repository.ts';
import { provenanceIn } from './provenance.ts';
import { readManifests } from './read-manifests.ts';
import { readServerListings } from './server-json.ts';
import { formUnits } from './units.ts';

/** Scans one checkout, or a folder of many. */
export async function scanRepository(
  source: Source,
  location: string,
  wrappers: readonly Wrapper[],
  work: Work,
): Promise<ScanReport> {
  work.progress({ message: `Listing ${source.locator}` });
  const opening = Promise.resolve().then(() => openRepository(location));
  const paths = opening.then(
    ({ folder }) => folder.list().paths,
    () => [],
  );
  const reading = opening.then(({ listed }) => readManifests({ listed, wrappers }, work));
  const aliases = reading.then(
    (found) => found.aliases,
    () => [],
  );
  const [repository, code, manifests, configs, binaries] = await Promise.all([
    opening,
    // Its search is another process, which starts before the listing does.
    analyseSource(location, { signal: work.signal, files: paths, aliases }),
    reading,
    opening.then(({ folder }) => readProjectConfigs(folder, source)),
    opening.then(({ folder }) => readFolderBinaries(folder)),
  ]);
  const problems = [repository.folder.list(), code, manifests, configs, binaries].flatMap((part) => part.problems);
  const warnings = [...manifests.warnings, ...configs.warnings];
  const found = formUnits({
    name: basename(
      source.kind === 'git' ? source.locator.replace(/(\.git)?\/?(#.*)?$/, '').replace(/.*:/, '') : location,
    ),
    projects: manifests.projects.map((project) => withInstalledVersions(project, repository)),
    checkouts: repository.listed.checkouts,
    hoisted: manifests.hoisted,
    code,
    listings: readServerListings(repository.folder, problems),
    provenanceOf: provenanceIn(repository, warnings),
  });
  // A program inside a project that was read from its manifest is that project's build output.
  const ids = new Set(found.units.map(({ id }) => id));
  const withSdks = new Set(found.sdks.map(({ unit, ecosystem }) => `${ecosystem} ${unit}`));
  const deployed = binaries.sdks.filter(
    ({ unit, ecosystem }) => !ids.has(unit) && !folderAndAbove(unit).some((id) => withSdks.has(`${ecosystem} ${id}`)),
  );
  return {
    source,
    ...found,
    units: [...found.units, ...binaries.units.filter(({ id }) => deployed.some(({ unit }) => unit === id))],
    sdks: inOrder([...found.sdks, ...deployed], (sdk) => `${sdk.unit} ${sdk.package} ${sdk.version ?? sdk.range}`),
    servers: configs.servers,
    hosts: [],
    problems: tidied(problems),
    warnings: tidied(warnings),
    covered: {
      files: repository.listed.paths.length + repository.listed.unreadable.length,
      ...manifests.covered,
      ...code.covered,
      ...configs.covered,
      ...binaries.covered,
    },
  };
}

function inOrder<Row>(rows: Row[], keyOf: (row: Row) => string): Row[] {
  return rows.toSorted((left, right) => compareText(keyOf(left), keyOf(right)));
}

/** Several readers may trip over the same file. */
function tidied(problems: Problem[]): Problem[] {
  const keyOf = ({ file, reason }: Problem): string => `${file} ${reason}`;
  return inOrder(uniqueBy(problems, keyOf), keyOf);
}
