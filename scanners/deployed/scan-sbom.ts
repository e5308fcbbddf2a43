import { basename } from 'node:path';
import { sdks } from '../../knowledge/sdks.ts';
import { fileCause, UserError } from '../../model/errors.ts';
import { groupBy } from '../../model/lists.ts';
import type { ScanReport, SdkVersion, Source } from '../../model/scan.ts';
import type { Work } from '../../model/vocabulary.ts';
import { parseJsonc } from '../files/jsonc.ts';
import { readTextFile } from '../files/read-file.ts';
import { valueAt } from '../files/values.ts';
import { redactText } from '../secrets/redact.ts';
import { asSdk, type Located, markWrapped, reportOf } from './application.ts';
import { type Bill, type Part, packageOf } from './bill.ts';
import { readCycloneDx } from './cyclonedx.ts';
import { looksLikeSbom } from './looks-like-sbom.ts';
import { fromTagValue, readSpdx, readSpdxGraph } from './spdx.ts';

export { looksLikeSbom };

/** Reads a CycloneDX or SPDX file that another tool made. */
export async function scanSbom(source: Source, work: Work): Promise<ScanReport> {
  const file = basename(source.locator);
  work.progress({ message: `Reading ${file}` });
  try {
    const bill = await readBill(readTextFile(source.locator));
    return reportOf(source, applicationsIn(bill, file), [], { 'SBOM components': bill.parts.length });
  } catch (error) {
    throw new UserError(`Cannot read ${source.locator}: ${fileCause(error)}.`);
  }
}

async function readBill(text: string): Promise<Bill> {
  const notABill = new UserError('it is not CycloneDX (JSON or XML) or SPDX (JSON or tag-value)');
  if (!looksLikeSbom(text)) throw notABill;
  if (/^\s*</.test(text)) return readCycloneDx(valueAt((await import('../files/xml.ts')).parseXml(text), 'bom'));
  if (!/^\s*\{/.test(text)) return readSpdx(fromTagValue(text));
  const data = parseJsonc(text);
  // GitHub's export and in-toto attestations wrap the document.
  const document = valueAt(data, 'sbom') ?? valueAt(data, 'predicate') ?? data;
  if (valueAt(document, 'bomFormat')) return readCycloneDx(document);
  if (valueAt(document, 'spdxVersion')) return readSpdx(document);
  if (valueAt(document, '@graph')) return readSpdxGraph(document);
  throw notABill;
}

/** Without a package URL, only a name that no other ecosystem could have is enough. */
const byTellingName = new Map(
  sdks.flatMap(({ ecosystem, names }) =>
    names.filter((name) => /[/:]|^ModelContext/.test(name)).map((name) => [name, ecosystem] as const),
  ),
);

function sdksIn(part: Part): SdkVersion[] {
  const ecosystem = part.purl ? undefined : byTellingName.get(part.name);
  const found = ecosystem ? { ecosystem, package: part.name, version: part.version } : packageOf(part);
  return found ? asSdk(found.ecosystem, found.package, found.version) : [];
}

/** An SDK belongs to the nearest applications that need it, or else to what the bill is about. */
function applicationsIn({ name, subject, parts, needs }: Bill, file: string): Located[] {
  const byRef = new Map(parts.map((part) => [part.ref, part]));
  const neededBy = groupBy(needs, ([, to]) => to);
  const ownersOf = (part: Part): (Part | undefined)[] => {
    const owners: Part[] = [];
    const reached = new Set([part.ref]);
    for (const ref of reached) {
      const owner = byRef.get(ref);
      if (owner?.isApplication && owner !== part) owners.push(owner);
      else for (const [from] of neededBy.get(ref) ?? []) reached.add(from);
    }
    return owners.length > 0 ? owners : [subject];
  };
  const uses = parts.flatMap((part) => sdksIn(part).flatMap((sdk) => ownersOf(part).map((owner) => ({ owner, sdk }))));
  const groups = [...groupBy(uses, ({ owner }) => (owner && owner !== subject ? owner.name : '.'))];
  return groups.map(([id, members]) => {
    const owner = members[0]?.owner;
    const published = owner ? packageOf(owner) : null;
    const title = name?.replace(/:[^/:]*$/, (tag) => (/^:(?:v?\d|latest)/.test(tag) ? '' : tag));
    const whole = title && !/^(?:[./]*|main)$/.test(title) ? title : file.replace(/(?:\.(?:cdx|spdx|bom))?\.\w+$/, '');
    // Some tools call each lockfile an application, and name it by its path.
    const isFile = /\.(?:json|lock|txt|mod|xml|yaml|toml)$/.test(id);
    const own = id === '.' || (isFile && groups.length === 1) ? whole : isFile ? `${whole} (${id})` : id;
    const found = markWrapped(members.map(({ sdk }) => sdk));
    return {
      id: redactText(id),
      name: redactText(own),
      published,
      sdks: found,
      files: new Map(found.map((sdk) => [sdk, file])),
    };
  });
}
