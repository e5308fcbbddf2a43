/** The files of small npm projects, for `folderWith`. */

export function npmProject(name, dependencies, files = {}) {
  const locked = Object.entries(dependencies).map(([each, version]) => [`node_modules/${each}`, { version }]);
  const ranges = Object.fromEntries(Object.entries(dependencies).map(([each, version]) => [each, `^${version}`]));
  return {
    'package.json': { name, version: '1.0.0', dependencies: ranges },
    'package-lock.json': {
      lockfileVersion: 3,
      packages: { '': { name, dependencies: ranges }, ...Object.fromEntries(locked) },
    },
    ...files,
  };
}

export function v1Client(name, version = '1.25.3') {
  const source = `import { Client } from '@modelcontextprotocol/sdk/client/index.js';\nnew Client({ name: '${name}', version: '1' });\n`;
  return npmProject(name, { '@modelcontextprotocol/sdk': version }, { 'src/main.ts': source });
}

export function v2Client(name, options = '{}') {
  const source = `import { Client } from '@modelcontextprotocol/client';\nnew Client({ name: '${name}', version: '1' }, ${options});\n`;
  return npmProject(name, { '@modelcontextprotocol/client': '2.6.0' }, { 'src/main.ts': source });
}

export function samplingServer(name, version = '1.25.3') {
  const source = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const mcp = new McpServer({ name: '${name}', version: '1' });
await mcp.server.createMessage({ messages: [], maxTokens: 10 });
`;
  return npmProject(name, { '@modelcontextprotocol/sdk': version }, { 'src/server.ts': source });
}

export function inFolder(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}
