import { maskCommand } from './redact-command.ts';
import { isSecretName, issuedToken, mask } from './redact-shapes.ts';
import { maskText } from './redact-text.ts';
import { maskUrl } from './redact-url.ts';

export { mask };

/** A shorter value would match all over ordinary text. */
const shortestKnownSecret = 4;

function ignore(): void {}

/** Masks what looks like a secret, and these known values, also where they are escaped for JSON or a URL. */
export function redactText(text: string, known: readonly string[] = []): string {
  const spellings = known
    .filter((secret) => secret.length >= shortestKnownSecret)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), ...urlSpellings(secret)])
    .sort((left, right) => right.length - left.length);
  let scrubbed = text;
  for (const spelling of new Set(spellings)) scrubbed = scrubbed.replaceAll(spelling, mask);
  return maskText(scrubbed, ignore);
}

function urlSpellings(secret: string): string[] {
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  return [inForm, encodeURIComponent(Buffer.from(secret).toString())];
}

/** Drops userinfo, query and fragment, and masks path segments that look like secrets. Variables stay. */
export function redactUrl(url: string): string {
  return maskUrl(url, ignore);
}

/** For a link that people will follow: the long ids of documents and tickets stay, and credentials do not. */
export function redactLink(link: string): string {
  if (!/^https?:\/\/\S+$/i.test(link)) return redactText(link);
  return link
    .replace(/(?<=^https?:\/\/)[^/]*@/i, '')
    .replace(/(?<=[?&#])([^=&#]+)=[^&#]*/g, (pair, name: string) => (isSecretName(name) ? `${name}=${mask}` : pair))
    .replace(issuedToken, mask);
}

export function redactCommand(argv: readonly string[]): string[] {
  return maskCommand(argv, ignore);
}
