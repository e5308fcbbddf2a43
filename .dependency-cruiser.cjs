// Imports point down this list. Folders on one line do not import each other.
const layers = [
  ['electron', 'renderer', 'cli'],
  ['service'],
  ['scanners', 'audit', 'db', 'reports'],
  ['demo'],
  ['knowledge'],
  ['model'],
];
const anyOf = (folders) => `^(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    ...layers.flatMap((layer, depth) =>
      layer.map((folder) => ({
        name: `${folder}-imports-downwards`,
        severity: 'error',
        from: { path: `^${folder}/` },
        to: {
          path: anyOf([...layers.slice(0, depth + 1).flat(), 'test', 'bench'].filter((other) => other !== folder)),
        },
      })),
    ),
    {
      name: 'renderer-imports-only-model',
      severity: 'error',
      from: { path: '^renderer/' },
      to: { path: anyOf(['scanners', 'audit', 'db', 'reports', 'demo', 'knowledge']) },
    },
    {
      name: 'renderer-imports-only-service-types',
      severity: 'error',
      from: { path: '^renderer/' },
      to: { path: '^service/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-node-in-pure-code',
      severity: 'error',
      from: { path: anyOf(['renderer', 'audit', 'model', 'knowledge']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
