import { UserError } from '../../../model/errors.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../../files/values.ts';
import { parseXml } from '../../files/xml.ts';
import type { ManifestReader } from '../reader.ts';
import { expand } from '../script-text.ts';
import { dirname, join, type Tree } from '../tree.ts';
import { type Coordinate, withBomVersions } from './coordinates.ts';

interface Pom {
  file: string;
  project: unknown;
}

const globs = ['**/pom.xml'];

function parsePom(text: string): unknown {
  const document = parseXml(text);
  const project = valueAt(document, 'project');
  if (document !== undefined && project === undefined) throw new UserError('it has no <project> element');
  return project;
}

function loadPom(file: string, tree: Tree): Pom {
  return { file, project: tree.load(file, parsePom) };
}

function inherited(project: unknown, field: string): string | undefined {
  return textAt(project, field) ?? textAt(project, 'parent', field);
}

const artifactOf = (file: string, tree: Tree): string | undefined => textAt(loadPom(file, tree).project, 'artifactId');

function pomsNamed(name: string, tree: Tree): string[] {
  return tree.findUnder(name.replace(/.*:/, ''), globs, artifactOf);
}

/** The first of these files that is the wanted artifact, at the wanted version. */
function findPom(files: string[], name: string, version: string | undefined, tree: Tree): Pom | undefined {
  const file = files.find((one) => {
    const { project } = loadPom(one, tree);
    if (!name.endsWith(`:${textAt(project, 'artifactId')}`)) return false;
    const own = inherited(project, 'version');
    const isSameVersion = !version || own === version || `${own}${version}`.includes('$');
    return isSameVersion && name.startsWith(`${inherited(project, 'groupId')}:`);
  });
  return file ? loadPom(file, tree) : undefined;
}

/** The POM, then those of its parents that are in the scanned folder. */
function lineageOf(pom: Pom, tree: Tree): Pom[] {
  const lineage = [pom];
  for (const { file, project } of lineage) {
    const parent = valueAt(project, 'parent');
    if (!parent) break;
    const relative = join(dirname(file), textAt(parent, 'relativePath') || '..');
    const name = `${textAt(parent, 'groupId')}:${textAt(parent, 'artifactId')}`;
    const version = textAt(parent, 'version');
    const found =
      findPom([relative, join(relative, 'pom.xml')], name, version, tree) ??
      findPom(pomsNamed(name, tree), name, version, tree);
    if (found && !lineage.some((one) => one.file === found.file)) lineage.push(found);
  }
  return lineage;
}

/** A profile that is on by default outranks the POM's own values. Others only fill gaps. */
function sectionsOf(project: unknown): unknown[] {
  const profiles = listAt(project, 'profiles', 'profile');
  const isActive = (profile: unknown): boolean => textAt(profile, 'activation', 'activeByDefault') === 'true';
  return [...profiles.filter(isActive), project, ...profiles.filter((profile) => !isActive(profile))];
}

/** Reads dependencies with the properties of the first POM of the lineage, wherever they were written. */
function coordinatesIn(lineage: Pom[], keys: string[]): Coordinate[] {
  const own = lineage[0]?.project;
  const properties = new Map(
    lineage
      .flatMap(({ project }) => sectionsOf(project).flatMap((section) => entriesAt(section, 'properties')))
      .reverse(),
  );
  properties.set('project.version', inherited(own, 'version'));
  properties.set('project.groupId', inherited(own, 'groupId'));
  properties.set('project.parent.version', textAt(own, 'parent', 'version'));
  const field = (entry: unknown, name: string): string =>
    expand(textAt(entry, name) ?? '', /\$\{([^}]+)\}/g, (property) => textAt(listAt(properties.get(property)).at(-1)));
  return lineage.flatMap(({ file, project }) =>
    sectionsOf(project)
      .flatMap((section) => listAt(section, ...keys, 'dependencies', 'dependency'))
      .map((entry) => ({
        package: `${field(entry, 'groupId')}:${field(entry, 'artifactId')}`,
        version: field(entry, 'version') || undefined,
        file,
        dev: field(entry, 'scope') === 'test',
        isBom: field(entry, 'scope') === 'import',
      })),
  );
}

/** What the lineage manages, then what is managed by the BOMs it imports from the scanned folder. */
function managedBy(lineage: Pom[], tree: Tree): Coordinate[] {
  const managed = coordinatesIn(lineage, ['dependencyManagement']);
  const seen = new Set<string>();
  for (const { isBom, package: name, version } of managed) {
    const bom = isBom && !seen.has(name) && findPom(pomsNamed(name, tree), name, version, tree);
    if (isBom) seen.add(name);
    if (bom) managed.push(...coordinatesIn(lineageOf(bom, tree), ['dependencyManagement']));
  }
  return managed;
}

export const mavenPom: ManifestReader = {
  ecosystem: 'maven',
  kind: 'manifests',
  globs,
  read(path, tree) {
    const pom = loadPom(path, tree);
    const lineage = lineageOf(pom, tree);
    const managed = managedBy(lineage, tree);
    // A parent's dependencies belong to its modules.
    const isAggregator = textAt(pom.project, 'packaging') === 'pom' && valueAt(pom.project, 'modules');
    const used = isAggregator ? [] : coordinatesIn(lineage, []);
    const nearest = used.filter((one) => used.find((other) => other.package === one.package)?.file === one.file);
    const imported = managed.filter(({ isBom, file }) => isBom && file === path);
    for (const name of textsAt(pom.project, 'modules', 'module')) tree.reach(join(dirname(path), name, 'pom.xml'));
    const artifact = textAt(pom.project, 'artifactId');
    return [
      {
        id: dirname(path),
        name: artifact && `${inherited(pom.project, 'groupId')}:${artifact}`,
        version: inherited(pom.project, 'version')?.replace(/.*\$.*/, '') || undefined,
        declared: withBomVersions([...imported, ...nearest], managed),
        links: used.filter(({ dev }) => !dev).map((one) => one.package),
      },
    ];
  },
};
