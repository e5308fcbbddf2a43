import { parseJsonc } from '../files/jsonc.ts';
import { listAt, textAt } from '../files/values.ts';
import type { Dependency, ManifestReader } from './reader.ts';
import { takeBlocks, withoutSlashComments } from './script-text.ts';
import { dirname } from './tree.ts';

/** Xcode keeps its files deep inside a bundle, which sits in the project's folder. */
function projectFolder(file: string): string {
  return dirname(file.replace(/(\.xcodeproj|\.xcworkspace|\.swiftpm)\/.*/, '$1'));
}

/** `requirement` is as Package.swift has it, less its quotes: `from: 0.9.0`, `exact: 0.9.0`, `0.9.0..<1.0.0`. */
function dependencyOn(url: string, requirement: string, file: string): Dependency {
  return {
    package: url,
    file,
    range: requirement || undefined,
    version: /^exact\W+(\d[\w.+-]*)/.exec(requirement)?.[1],
  };
}

export const packageSwift: ManifestReader = {
  ecosystem: 'swift',
  kind: 'manifests',
  globs: ['**/Package.swift'],
  read(file, tree) {
    const text = withoutSlashComments(tree.files.text(file));
    const declared = takeBlocks(text, /\.package\s*\(/g).blocks.flatMap((call) => {
      const [, url, rest = ''] = /\burl:\s*"([^"]+)"\s*,([\s\S]*)/.exec(call) ?? [];
      const requirement = rest
        .replace(/,\s*(traits:[\s\S]*)?$|"/g, '')
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/^\./, '');
      return url ? [dependencyOn(url, requirement, file)] : [];
    });
    return [
      { id: dirname(file), name: /\bPackage\s*\(\s*name:\s*"([^"]+)"/.exec(text)?.[1], unpublished: true, declared },
    ];
  },
};

const xcodeRequirements: Record<string, (setting: (name: string) => string) => string> = {
  exactVersion: (setting) => `exact: ${setting('version')}`,
  upToNextMajorVersion: (setting) => `from: ${setting('minimumVersion')}`,
  upToNextMinorVersion: (setting) => `upToNextMinor(from: ${setting('minimumVersion')})`,
  versionRange: (setting) => `${setting('minimumVersion')}..<${setting('maximumVersion')}`,
};

export const xcodeProject: ManifestReader = {
  ecosystem: 'swift',
  kind: 'manifests',
  globs: ['**/project.pbxproj'],
  read(file, tree) {
    const references = tree.files.text(file).matchAll(/repositoryURL = "?([^";]+)"?;\s*requirement = \{([^}]*)\}/g);
    const declared = [...references].map(([, url = '', settings = '']) => {
      const setting = (name: string): string => new RegExp(`\\b${name} = "?([^";]+)`).exec(settings)?.[1] ?? '';
      const kind = setting('kind');
      return dependencyOn(
        url,
        Object.hasOwn(xcodeRequirements, kind) ? (xcodeRequirements[kind]?.(setting) ?? '') : '',
        file,
      );
    });
    return [{ id: projectFolder(file), declared }];
  },
};

export const packageResolved: ManifestReader = {
  ecosystem: 'swift',
  kind: 'lockfiles',
  globs: ['**/Package.resolved'],
  read(file, tree) {
    const lock = parseJsonc(tree.lockText(file, 'swift'));
    const locked = [...listAt(lock, 'pins'), ...listAt(lock, 'object', 'pins')].map((pin) => ({
      package: textAt(pin, 'location') ?? textAt(pin, 'repositoryURL') ?? '',
      version: textAt(pin, 'state', 'version'),
      file,
    }));
    return [{ id: projectFolder(file), locked }];
  },
};
