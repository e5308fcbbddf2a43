/** What a file's path says about it. */
import { type Language, languages } from '../../knowledge/source/languages.ts';
import type { Usage } from '../../model/scan.ts';

const byExtension = new Map(
  Object.entries(languages).flatMap(([language, { extensions }]) =>
    extensions.map((end) => [end, language as Language] as const),
  ),
);

export function languageOf(path: string): Language | undefined {
  return /\.(?:d\.[cm]?ts|min\.js|bundle\.[cm]?js)$/.test(path)
    ? undefined
    : byExtension.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
}

/** Folders of other people's code, and of build output. */
export const foreignFolders = [
  ...['.git', 'node_modules', 'bower_components', 'vendor', 'vendored', '_vendor', 'third_party', 'third-party'],
  ...['site-packages', '.venv', 'venv', '.yarn', 'Pods', '.build', 'dist', '.next', '.nuxt', '.output', '.wrangler'],
];

const testFolder =
  /(?:^|\/)(?:_*tests?_*|specs?|e2e|evals?|testing|testdata|test[-_]?(?:utils?|helpers?|support|servers?|fixtures?)|load[-_]?tests?|bench(?:marks?|es)|_*(?:fixtures?|mocks?)_*|[\w.-]+[._-](?:tests?|testing|e2e))\//i;
const testName =
  /[._-](?:test|spec|e2e)s?\.\w+$|(?:^|\/)(?:(?:test|smoke|mock)[-_][^/]*|conftest|tests?|smoke)\.\w+$|[a-z](?:Tests?|IT|Spec|(?:Stub|Mock)Server|Test(?:Utils?|Helpers?|Base|Support))(?:\.\w+$|\/)/;
const exampleFolder =
  /(?:^|\/)_?(?:examples?|samples?|demos?|docs?|snippets|tutorials?|cookbooks?)\/|(?:^|\/)examples?[-_.][^/]*$|[._-](?:examples?|stories)\.\w+$/i;

export function contextOf(path: string): Exclude<Usage['context'], 'config'> {
  // Under a JVM source root the folders are a package name, and com.example is no example.
  const place = path.replace(/(\bsrc\/\w+\/(?:java|kotlin)\/).*\//, '$1');
  if (testFolder.test(place) || testName.test(place)) return 'test';
  return exampleFolder.test(place) ? 'example' : 'code';
}

/** Two files that only a copy of an SDK has under one folder. */
const sdkLayouts: [RegExp, string][] = [
  [/shared\/protocol\.[jt]s$/, 'server/sse'],
  [/shared\/session\.py$/, 'server/sse'],
  [/(?<=mcp\/)streamable\.go$/, 'sse'],
  [/(?<=rmcp\/)src\/service\.rs$/, 'src/model'],
  [/server\/streamable_http\.go$/, 'client/sse'],
  [/(?<=lib\/mcp\/)server\/transports\/streamable_http_transport\.rb$/, 'methods'],
  [/(?<=Sources\/MCP\/)Base\/Lifecycle\.swift$/, 'Client/Client'],
];

/** The folders that hold a copy of an SDK, each with its final "/". */
export function sdkCopies(paths: ReadonlySet<string>): string[] {
  const candidates = [...paths].filter((path) =>
    /(?:protocol|session|streamable|service|_http|_transport|Lifecycle)\.\w+$/.test(path),
  );
  return candidates.flatMap((path) =>
    sdkLayouts.flatMap(([layout, sibling]) => {
      const folder = path.replace(layout, '');
      return folder !== path && paths.has(folder + sibling + path.slice(path.lastIndexOf('.'))) ? [folder] : [];
    }),
  );
}

const sdkOwnCode =
  /^(?:package io\.modelcontextprotocol\.(?:client|server|spec|util|kotlin\.sdk)\b|namespace ModelContextProtocol(?:\.(?:Client|Server|Protocol|AspNetCore|Authentication))?;|namespace Mcp\\(?:Server|Client|Schema|Capability)\b)/m;
const bundleSigns: [word: string, sign: RegExp][] = [
  ['node_modules/', /\n\/\/(?:#region)? \S*node_modules\/\S*@modelcontextprotocol/],
  ['CreateMessageRequestSchema =', /\b(?:var|const) CreateMessageRequestSchema = \w*Request\w*\.extend/],
];

/** Whether the text is an SDK's own, or a bundler's output. */
export function isForeign(text: string, language: Language): boolean {
  if (language !== 'javascript') return sdkOwnCode.test(text.slice(0, 2000));
  return (
    text.length > 20_000 &&
    (isMinified(text) || bundleSigns.some(([word, sign]) => text.includes(word) && sign.test(text)))
  );
}

function isMinified(text: string): boolean {
  const sample = text.slice(0, 100_000);
  return sample.length / sample.split('\n', 200).length > 500 && sample.split(/[;{]/).length > sample.length / 200;
}
