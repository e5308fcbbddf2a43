/** Whether the start of a file is CycloneDX or SPDX. Some tools sort their keys, so the format's name may come late. */
export function looksLikeSbom(firstText: string): boolean {
  const start = firstText.trimStart();
  if (start.startsWith('<')) return /<(?:\w+:)?bom\s[^>]*cyclonedx\.org/.test(start);
  if (start.startsWith('{'))
    return /"(?:bomFormat|bom-ref|spdxVersion|SPDXID)"\s*:|spdx\.org\/rdf\/3|cyclonedx\.org\/schema/.test(start);
  return /^(?:SPDXVersion: *SPDX-|SPDXID: *SPDXRef-)/m.test(start);
}
