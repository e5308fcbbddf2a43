import { knowledgeDate } from '../../knowledge/revisions.ts';
import type { Component } from '../../model/estate.ts';
import { groupBy, unique, uniqueBy } from '../../model/lists.ts';
import { productName, productVersion } from '../../model/product.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { aboutReport } from '../about.ts';
import type { Report } from '../report.ts';

/** CycloneDX 1.6: servers as services, clients as applications, SDKs as libraries, and what depends on what. */
export function cycloneDxOf(report: Report): string {
  const { result, whole, inUse } = report;
  const serversOf = groupBy(result.cells, ({ clientId }) => clientId);
  // In a narrowed report the other party of a pairing is there too, so that every reference resolves.
  const wanted = new Set([
    ...inUse.map(({ id }) => id),
    ...result.cells.flatMap((cell) => [cell.clientId, cell.serverId]),
  ]);
  const parties = whole.components.filter(({ id }) => wanted.has(id));
  const serves = ({ kind }: Component): boolean => kind === 'server' || kind === 'gateway';
  const about = Object.fromEntries(aboutReport(report));
  const bom = {
    $schema: 'http://cyclonedx.org/schema/bom-1.6.schema.json',
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: {
      timestamp: result.asOf,
      tools: { components: [{ type: 'application', name: productName, version: productVersion }] },
      properties: propertiesOf({ knowledge: knowledgeDate, scope: about.Scope, evidence: about.Evidence }),
    },
    components: [
      ...parties.filter((each) => !serves(each)).map((client) => ({ type: 'application', ...described(client) })),
      ...uniqueBy(
        parties.flatMap(({ sdks }) => sdks),
        referenceOf,
      ).map(library),
    ],
    services: parties.filter(serves).map(service),
    dependencies: parties.map(({ id, sdks }) => ({
      ref: id,
      dependsOn: unique([...sdks.map(referenceOf), ...(serversOf.get(id) ?? []).map(({ serverId }) => serverId)]),
    })),
    // Only MCP SDKs are listed, not all that a component depends on.
    compositions: [{ aggregate: 'incomplete', dependencies: parties.map(({ id }) => id) }],
  };
  return `${JSON.stringify(bom, null, 2)}\n`;
}

function propertiesOf(values: Record<string, string | null | undefined>): { name: string; value: string }[] {
  return Object.entries(values).flatMap(([name, value]) => (value ? { name: `${productName}:${name}`, value } : []));
}

function described({ id, name, kind, era, side, environment, owner, classification, versions }: Component): object {
  const facts = { kind, era, basis: side.basis, environment, owner, classification, revisions: versions.join(' ') };
  return { 'bom-ref': id, name, properties: propertiesOf(facts) };
}

function service(server: Component): object {
  const urls = server.endpoints.flatMap(({ endpoint: { url } }) =>
    url && URL.canParse(url) && !url.includes('${') ? asUri(url) : [],
  );
  const authentication = server.endpoints.find(({ current }) => current)?.probe?.body.authentication ?? 'unknown';
  return {
    ...described(server),
    ...(urls.length > 0 && { endpoints: unique(urls) }),
    ...(authentication !== 'unknown' && { authenticated: authentication !== 'none' }),
  };
}

function asUri(url: string): string {
  return new URL(url).href.replace(/[|^\\`{}]/g, encodeURIComponent);
}

function library(sdk: SdkVersion): object {
  return {
    type: 'library',
    'bom-ref': referenceOf(sdk),
    name: sdk.package,
    version: sdk.version ?? undefined,
    purl: purlOf(sdk),
    properties: sdk.version ? undefined : propertiesOf({ range: sdk.range }),
  };
}

function referenceOf(sdk: SdkVersion): string {
  return sdk.version || !sdk.range ? purlOf(sdk) : `${purlOf(sdk)} ${sdk.range}`;
}

function purlOf({ ecosystem, package: name, version }: SdkVersion): string {
  const path = (ecosystem === 'pypi' ? name.toLowerCase().replaceAll('_', '-') : name).split(/[/:]/);

  return `pkg:${ecosystem}/${path.map(encodeURIComponent).join('/')}${version ? `@${encodeURIComponent(version)}` : ''}`;
}
