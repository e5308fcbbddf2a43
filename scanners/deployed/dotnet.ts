import { parseJsonc } from '../files/jsonc.ts';
import { entriesAt, textAt } from '../files/values.ts';
import { type Application, asSdk } from './application.ts';

/** A `.deps.json`, which the .NET SDK writes beside every program that it builds. */
export function readDotnetDependencies(text: string): Application {
  const data = parseJsonc(text);
  const libraries = entriesAt(data, 'libraries');
  const projects = libraries.filter(([, library]) => textAt(library, 'type') === 'project').map(([key]) => key);
  const declared = entriesAt(data, 'targets').flatMap(([, target]) =>
    projects.flatMap((project) => entriesAt(target, project, 'dependencies').map(([name]) => name)),
  );
  const [name, version = null] = projects[0]?.split('/') ?? [];
  return {
    published: name ? { ecosystem: 'nuget', package: name, version } : null,
    sdks: libraries.flatMap(([key]) => {
      const [library = '', libraryVersion] = key.split('/');
      return asSdk('nuget', library, libraryVersion, projects.length === 0 || declared.includes(library));
    }),
  };
}
