import { cargoLock, cargoToml } from './cargo.ts';
import { composerJson, composerLock } from './composer.ts';
import { goMod } from './go.ts';
import { gradleLock, gradleScript } from './jvm/gradle.ts';
import { mavenPom } from './jvm/maven.ts';
import { bunBinaryLock, bunLock } from './npm/bun-lock.ts';
import { packageJson } from './npm/package-json.ts';
import { packageLock } from './npm/package-lock.ts';
import { pnpmLock } from './npm/pnpm-lock.ts';
import { yarnLock } from './npm/yarn-lock.ts';
import { dotnetProject, nugetLock, packagesConfig } from './nuget.ts';
import { pipfileLock, singleProjectLock, uvLock } from './python/locks.ts';
import { pipfile, pyproject } from './python/pyproject.ts';
import { requirementsFile, setupCfg, setupPy } from './python/requirements-file.ts';
import type { ManifestReader } from './reader.ts';
import { gemfile, gemfileLock } from './ruby.ts';
import { dotnetScript, jbangScript, pythonScript } from './scripts.ts';
import { packageResolved, packageSwift, xcodeProject } from './swift.ts';

/** Where two files of a project say the same thing, the one listed first here is cited. */
export const readers: readonly ManifestReader[] = [
  ...[packageJson, packageLock, pnpmLock, yarnLock, bunLock, bunBinaryLock],
  ...[pyproject, pipfile, setupPy, setupCfg, uvLock, singleProjectLock, pipfileLock, requirementsFile, pythonScript],
  ...[goMod, cargoToml, cargoLock],
  ...[dotnetProject, packagesConfig, nugetLock, dotnetScript],
  ...[mavenPom, gradleScript, gradleLock, jbangScript],
  ...[gemfile, gemfileLock, composerJson, composerLock, packageSwift, xcodeProject, packageResolved],
];
