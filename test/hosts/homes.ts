import { goProgram, mavenJar } from './images.ts';

export const sdk = '@modelcontextprotocol/sdk';

export function nodePackage(modules, name, version, sdkVersion, sdkModules = modules) {
  return {
    [`${modules}/${name}/package.json`]: { name, version, dependencies: { [sdk]: '^1.0.0' } },
    [`${sdkModules}/${sdk}/package.json`]: { name: sdk, version: sdkVersion },
  };
}

export function pythonEnvironment(folder, ...distributions) {
  return Object.fromEntries(distributions.map((name) => [`${folder}/site-packages/${name}.dist-info/METADATA`, '']));
}

/** A home folder with a server behind every kind of launcher. */
export const developerHome = {
  '.cursor/mcp.json': {
    mcpServers: {
      pinned: { command: 'npx', args: ['-y', 'boards@1.0.0'], env: { KEY: 'CANARY' } },
      unpinned: { command: 'npx', args: ['-y', 'boards'] },
      'not cached': { command: 'npx', args: ['-y', 'boards@3.0.0'] },
      global: { command: 'npx', args: ['wiki'] },
      bridge: { command: 'npx', args: ['mcp-remote', 'https://a.example.com/mcp'] },
      tool: { command: 'uvx', args: ['Risk_Desk'] },
      cached: { command: 'uvx', args: ['pantry==1.6'] },
      script: { command: 'node', args: ['${userHome}/src/atlas/dist/index.js'] },
      project: { command: 'uv', args: ['--directory', '~/src/kiln', 'run', 'serve.py'] },
      overridden: { command: 'uv', args: ['run', '--with', 'mcp[cli,ws]==1.9.0,rich', '~/src/kiln/serve.py'] },
      standalone: { command: 'uv', args: ['run', '~/src/kiln/alone.py'] },
      interpreter: { command: '~/src/kiln/.venv/bin/python', args: ['-m', 'kiln'] },
      go: { command: 'ledger' },
      jar: { command: 'java', args: ['-jar', '${userHome}/orders.jar'] },
    },
  },
  ...nodePackage('.npm/_npx/aa/node_modules', 'boards', '1.0.0', '1.8.0'),
  ...nodePackage('.npm/_npx/bb/node_modules', 'boards', '2.0.0', '1.25.0'),
  '.npm/_npx/cc/node_modules/mcp-remote/package.json': { name: 'mcp-remote', version: '0.1.30' },
  ...nodePackage(
    '.nvm/versions/node/v22.4.0/lib/node_modules',
    'wiki',
    '1.0.0',
    '1.12.0',
    '.nvm/versions/node/v22.4.0/lib/node_modules/wiki/node_modules',
  ),
  ...pythonEnvironment('.local/share/uv/tools/risk-desk/lib/python3.12', 'risk_desk-1.0', 'mcp-1.9.4'),
  ...pythonEnvironment('AppData/Local/uv/cache/archive-v0/xy/Lib', 'pantry-1.6.0', 'mcp-1.10.0'),
  ...pythonEnvironment('src/kiln/.venv/lib/python3.13', 'mcp-2.0.0'),
  ...nodePackage('src', 'atlas', '0.1.0', '1.30.0', 'src/node_modules'),
  'src/kiln/alone.py': '# /// script\n# dependencies = ["mcp<2"]\n# ///\n',
  'src/atlas/dist/package.json': { type: 'module' },
  'go/bin/ledger': Buffer.concat([
    goProgram().subarray(0, 4),
    Buffer.alloc(3 << 20),
    goProgram('dep\tgithub.com/mark3labs/mcp-go\tv0.43.0\th1:x'),
  ]),
  'orders.jar': mavenJar('io.modelcontextprotocol.sdk', 'mcp', '0.10.0'),
};

export const behindLaunchers = {
  pinned: [`${sdk} 1.8.0`],
  unpinned: [`${sdk} 1.25.0`],
  'not cached': [],
  global: [`${sdk} 1.12.0`],
  bridge: ['mcp-remote 0.1.30'],
  tool: ['mcp 1.9.4'],
  cached: ['mcp 1.10.0'],
  script: [`${sdk} 1.30.0`],
  project: ['mcp 2.0.0'],
  overridden: ['mcp 1.9.0'],
  standalone: [],
  interpreter: ['mcp 2.0.0'],
  go: ['github.com/mark3labs/mcp-go v0.43.0'],
  jar: ['io.modelcontextprotocol.sdk:mcp 0.10.0'],
};

export function sdksByServer({ servers }) {
  return Object.fromEntries(
    servers.map(({ name, sdks }) => [name, sdks.map((found) => `${found.package} ${found.version}`)]),
  );
}
