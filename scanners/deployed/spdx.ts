import { listAt, textAt, textsAt } from '../files/values.ts';
import type { Bill, Part } from './bill.ts';

export function readSpdx(document: unknown): Bill {
  const parts = listAt(document, 'packages').map(
    (item): Part => ({
      ref: textAt(item, 'SPDXID') ?? '',
      name: textAt(item, 'name') ?? '',
      version: textAt(item, 'versionInfo'),
      purl: listAt(item, 'externalRefs')
        .map((reference) => textAt(reference, 'referenceLocator'))
        .find((locator) => locator?.startsWith('pkg:')),
      isApplication: textAt(item, 'primaryPackagePurpose') === 'APPLICATION',
    }),
  );
  const described = new Set(textsAt(document, 'documentDescribes'));
  const needs: Bill['needs'] = [];
  for (const relationship of listAt(document, 'relationships')) {
    const [from = '', type = '', to = ''] = ['spdxElementId', 'relationshipType', 'relatedSpdxElement'].map((key) =>
      textAt(relationship, key),
    );
    if (type === 'DESCRIBES') described.add(to);
    else if (/^(?:DEPENDS_ON|CONTAINS|(?:STATIC|DYNAMIC)_LINK)$/.test(type)) needs.push([from, to]);
    else if (/DEPENDENCY_OF$|^CONTAINED_BY$/.test(type)) needs.push([to, from]);
  }
  const subject = described.size === 1 ? parts.find(({ ref }) => described.has(ref)) : undefined;
  return { name: subject?.name ?? textAt(document, 'name'), subject, parts, needs };
}

/** SPDX 3 lists everything in one graph. */
export function readSpdxGraph(document: unknown): Bill {
  const elements = listAt(document, '@graph');
  const ofType = (type: string): unknown[] => elements.filter((element) => textAt(element, 'type') === type);
  const parts = ofType('software_Package').map(
    (item): Part => ({
      ref: textAt(item, 'spdxId') ?? '',
      name: textAt(item, 'name') ?? '',
      version: textAt(item, 'software_packageVersion'),
      purl: [
        textAt(item, 'software_packageUrl'),
        ...listAt(item, 'externalIdentifier').map((id) => textAt(id, 'identifier')),
      ].find((identifier) => identifier?.startsWith('pkg:')),
      isApplication: false,
    }),
  );
  return { name: textAt(ofType('SpdxDocument')[0], 'name'), subject: undefined, parts, needs: [] };
}

const packageTags = new Map([
  ['SPDXID', 'SPDXID'],
  ['PackageVersion', 'versionInfo'],
  ['PrimaryPackagePurpose', 'primaryPackagePurpose'],
]);

/** Gives the tag-value form the shape of the JSON one. */
export function fromTagValue(text: string): unknown {
  const document = { name: '', packages: [] as unknown[], relationships: [] as unknown[] };
  let current: (Record<string, unknown> & { externalRefs: unknown[] }) | undefined;
  for (const [, tag = '', raw = ''] of text.matchAll(
    /^[ \t]*(\w+):[ \t]*(<text>[\s\S]*?(?:<\/text>|$(?![\s\S]))|.*)/gm,
  )) {
    const value = raw.trim();
    const key = packageTags.get(tag);
    if (tag === 'DocumentName') document.name = value;
    else if (tag === 'FileName' || tag === 'SnippetSPDXID') current = undefined;
    else if (tag === 'PackageName') {
      current = { name: value, externalRefs: [] };
      document.packages.push(current);
    } else if (tag === 'ExternalRef') current?.externalRefs.push({ referenceLocator: value.split(/\s+/)[2] });
    else if (tag === 'Relationship') {
      const [spdxElementId, relationshipType, relatedSpdxElement] = value.split(/\s+/);
      document.relationships.push({ spdxElementId, relationshipType, relatedSpdxElement });
    } else if (key && current) current[key] = value;
  }
  return document;
}
