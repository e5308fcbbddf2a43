import { isSecretName, looksRandom, type Masked, mask, maskValue, reference } from './redact-shapes.ts';

export interface UrlParts {
  /** With its `://`; empty where there is none. */
  scheme: string;
  userinfo: string;
  host: string;
  path: string;
  query: string;
  fragment: string;
}

/** Splits by hand, because an address with a variable in it or an unescaped password is no valid URL. */
export function splitUrl(url: string): UrlParts {
  const scheme = /^(?:[a-z][a-z\d+.-]{0,30}:){1,3}\/\//i.exec(url)?.[0] ?? '';
  const rest = url.slice(scheme.length);
  const shape = rest.replace(reference, (whole) => '0'.repeat(whole.length));
  const endOf = (stop: RegExp, from: number): number => {
    const found = shape.slice(from).search(stop);
    return found < 0 ? shape.length : from + found;
  };
  const authority = shape.slice(0, endOf(/[/?#]/, 0));
  const passwordRunsOn = /^[^@[]*:[^@]*$/.test(authority) && !(/^https?:/i.test(scheme) && /:\d+$/.test(authority));
  const hostStart = (passwordRunsOn ? shape : authority).lastIndexOf('@') + 1;
  const pathStart = endOf(/[/?#;]/, hostStart);
  const queryStart = endOf(/[?#;]/, pathStart);
  const fragmentStart = endOf(/#/, queryStart);
  return {
    scheme,
    userinfo: rest.slice(0, Math.max(hostStart - 1, 0)),
    host: rest.slice(hostStart, pathStart),
    path: rest.slice(pathStart, queryStart),
    query: rest.slice(queryStart + 1, fragmentStart),
    fragment: rest.slice(fragmentStart + 1),
  };
}

export function decoded(text: string): string {
  return new URLSearchParams(`=${text.replace(/[&+]/g, encodeURIComponent)}`).get('') ?? text;
}

/** The address without userinfo, query or fragment, and with secret path segments masked. */
export function maskUrl(url: string, masked: Masked): string {
  const { scheme, userinfo, host, path } = splitUrl(url.trim());
  if (userinfo) maskValue(userinfo.slice(userinfo.indexOf(':') + 1) || userinfo, masked);
  if (userinfo) masked(userinfo, '');
  const isLocalPath = /^(?:file|unix|pipe|sqlite):/i.test(scheme);
  return scheme + maskDefaults(host, masked) + (isLocalPath ? path : maskPath(path, masked));
}

function maskDefaults(text: string, masked: Masked): string {
  return text.replace(reference, (whole, variable: string, fallback?: string) => {
    if (!fallback) return whole;
    if (isSecretName(variable)) return maskValue(whole, masked);
    const { query } = splitUrl(fallback);
    if (query) maskQuery(query, masked);
    return `\${${variable}:-${looksRandom(fallback) && !/[/.]/.test(fallback) ? maskValue(fallback, masked) : maskUrl(fallback, masked)}}`;
  });
}

function maskPath(path: string, masked: Masked): string {
  const segments = maskDefaults(path, masked).split('/');
  const isSecret = (segment: string, before = ''): boolean => {
    // What follows "@" in a git address is a commit, which pins a launcher.
    const literal = decoded(segment.replace(reference, '').replace(/@[\da-f]{7,40}$/, ''));
    const isLabelled = /^(?:token|secret|(?:api[-_]?)?key)$/i.test(before) && !/^(?:mcp|sse|v\d+|)$/.test(literal);
    return isLabelled || looksRandom(literal) || (literal.includes('=') && isSecretName(literal.split('=')[0] ?? ''));
  };
  return segments
    .map((segment, index) => (isSecret(segment, segments[index - 1]) ? maskValue(segment, masked) : segment))
    .join('/');
}

/** The pairs of a query with their values masked. A lone word may be a key, so it is masked too. */
export function maskQuery(query: string, masked: Masked): [name: string, value: string][] {
  return query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [, name = '', value] = /^([\w.[\]%-]{1,40})=(.*)$/s.exec(pair) ?? [];
      if (value !== undefined && !looksRandom(name)) return [decoded(name), maskValue(decoded(value), masked, name)];
      masked(pair, '');
      return [mask, ''];
    });
}

/** For an address inside other text, where what was removed should still show. */
export function maskUrlInPlace(url: string, masked: Masked): string {
  const { scheme, userinfo, query, fragment } = splitUrl(url);
  const isPublicUser = userinfo === 'git' || userinfo === '';
  const bare = maskUrl(isPublicUser ? url.replace(`${scheme}git@`, scheme) : url, masked).slice(scheme.length);
  const user = isPublicUser ? userinfo : maskValue(userinfo, () => {});
  const pairs = maskQuery(query, masked).map(([name, value]) => (name === mask ? mask : `${name}=${value}`));
  const isAnchor =
    /^(?:(?:subdirectory|egg)=)?[\w/.-]*$/.test(fragment) && !looksRandom(fragment.replace(/^[\da-f]{7,40}$/, ''));
  return [
    scheme,
    user && `${user}@`,
    bare,
    query && `?${pairs.join('&')}`,
    fragment && `#${isAnchor ? fragment : maskValue(fragment, masked)}`,
  ].join('');
}
