import { isRecord } from '../../model/lists.ts';
import { listAt, textAt, valueAt } from '../files/values.ts';

/** JetBrains IDEs keep servers as lists of options. This gives them the shape of the JSON files. */
export function fromJetBrainsXml(document: unknown): unknown {
  const servers = ['application', 'project']
    .flatMap((root) => listAt(document, root, 'component'))
    .filter((component) => /^Mcp\w*Server/.test(textAt(component, '@name') ?? ''))
    .flatMap((component) => [component, valueAt(component, 'commands'), valueAt(component, 'urls')])
    .flatMap((parent) => (isRecord(parent) ? Object.values(parent).flat() : []))
    .map(optionsOf)
    // Since 2025.3 the XML holds only a name and a switch for servers that are defined in mcp.json.
    .filter((server) => server.programPath || server.command || server.url);
  return { mcpServers: servers };
}

function optionsOf(element: unknown): Record<string, unknown> {
  const envs = listAt(element, 'envs', 'env').map((env) => [textAt(env, '@name'), textAt(env, '@value')]);
  const options = listAt(element, 'option').map((option) => [textAt(option, '@name'), optionValue(option)]);
  return Object.fromEntries([['envs', Object.fromEntries(envs)], ...options]);
}

function optionValue(option: unknown): unknown {
  const entries = listAt(option, 'map', 'entry').map((entry) => [textAt(entry, '@key'), textAt(entry, '@value')]);
  if (entries.length > 0) return Object.fromEntries(entries);
  return textAt(option, '@value') ?? listAt(option, 'list', 'option').map((item) => textAt(item, '@value'));
}
