import { codeProfile } from '../../audit/profiles/code.ts';
import { findSdk } from '../../knowledge/sdks.ts';
import { eraOf } from '../../model/profile.ts';
import { ecosystems } from '../../model/vocabulary.ts';
import { analyseSource } from '../../scanners/source/analyse.ts';
import { folderWith } from '../support/files.ts';

export const analyse = (files) => analyseSource(folderWith(files));

/** `name version`, or a range after the name; a leading `~` makes it transitive, and `npm:` picks the ecosystem. */
export function sdk(text) {
  const [, transitive, given, name, version] = /^(~)?(?:(npm|pypi|gem):)?(\S+) (.+)$/.exec(text);
  const ecosystem = given ?? ecosystems.find((one) => findSdk(one, name));
  const isRange = /^[\^<>]/.test(version);
  return {
    ecosystem,
    package: name,
    version: isRange ? null : version,
    range: isRange ? version : null,
    direct: !transitive,
  };
}

/** With `files` null, the source counts as not read. */
export async function profileOf(role, sdks, files, wrappers = []) {
  const signals = files && (await analyse(files)).signals.map((signal) => ({ ...signal, unit: '.' }));
  return codeProfile({ role, sdks: sdks.map(sdk), signals, wrappers });
}

export const eraOn = async (channel, ...input) => eraOf((await profileOf(...input))[channel]);

/** The features on each line that ends in a comment `=> feature...`, and those found, in the same form. */
export async function markedAndFound(path, text) {
  const marked = text.split('\n').flatMap(
    (line, index) =>
      /(?:\/\/|#|<!--) => ([\w -]+?)(?: -->)?$/
        .exec(line)?.[1]
        .split(' ')
        .map((feature) => `${index + 1} ${feature}`) ?? [],
  );
  const { usages } = await analyse({ [path]: text });
  return { marked: marked.sort(), found: usages.map(({ line, feature }) => `${line} ${feature}`).sort() };
}
