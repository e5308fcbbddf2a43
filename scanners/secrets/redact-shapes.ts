/** How a secret is recognised: by the name it goes under, or by what it looks like. */

export const mask = 'REDACTED';

/** Told each literal value that is masked, with the name it went under where that is not itself proof of a secret. */
export type Masked = (value: string, name?: string) => void;

/** `${NAME}`, `${env:NAME}`, `${input:id}` and the like, with an optional `:-default`. */
export const reference = /\$\{((?:[a-zA-Z_]{1,20}[:.])?[A-Za-z_~./][\w.~/@ -]{0,200}?)(?::-([^}]{0,2000}))?\}/g;

const secretWord =
  /^(?:\w*(?:token|secret|password|passwd|passphrase|apikey|accesskey|privatekey|credential|bearer|cookie)s?|keys?|pass|pwd?|pat|auth|authorization|creds?|jwt|sig|signature|dsn|otp|pin|webhook)$/;
const aboutSecrets =
  /^(?:file|path|dir|url|uri|endpoint|server|host|port|type|mode|method|name|var|env|timeout|limit|scopes?|stdin|ttl)$/;
const notCredentials = /^(?:no|max|min|progress|page|skip|disable|enable|use|allow)$/;

/** `--api-key`, `clientSecret` and `DB_PASSWORD`, but not `--token-file` or `--max-tokens`. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+/g);
  if (!words || aboutSecrets.test(words.at(-1) ?? '') || notCredentials.test(words[0])) return false;
  return words.some((word) => secretWord.test(word));
}

/** Tokens that their issuers mark with a prefix, JSON Web Tokens and private keys. */
export const issuedToken = new RegExp(
  [
    String.raw`(?<![\w-])(?:(?:sk|pk|rk)[-_](?=[\w-]{0,60}\d)[\w-]{16,}`,
    String.raw`(?:gh[pousr]|github_pat|npm|hf|ntn|secret|sbp|lin_api|dop_v1|shpat|figd|sntry[su])_(?=\w{0,60}[\dA-Z])\w{20,}`,
    String.raw`(?:glpat|xox[a-z]|xapp|pypi|tvly|pplx)-(?=[\w-]{0,60}\d)[\w-]{16,}`,
    String.raw`(?:AKIA|ASIA)[A-Z\d]{16}`,
    String.raw`(?:AIza|ya29\.|ATATT)[\w.=-]{30,}`,
    String.raw`eyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*)`,
    '-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^"]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|(?=")|$)',
  ].join('|'),
  'g',
);

/** Whether a word was drawn at random, unlike `knowledge-base-connector` or `oauth2`. */
export function looksRandom(word: string): boolean {
  if (word.length < 12) return false;
  if (word.search(issuedToken) >= 0 || /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(word)) return true;
  return word.split(/[^A-Za-z\d]+/).some((run) => {
    if (run.length < 8) return false;
    const digitChanges = run.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)/g)?.length ?? 0;
    if (digitChanges >= 3 || /^[\da-f]{16,}$/i.test(run)) return true;
    const inWords = (run.match(/[A-Z]?[a-z]{3,}/g) ?? []).join('').length;
    return run.length >= 16 && (inWords < run.length * 0.7 || /^[a-z\d]{28,}$/.test(run));
  });
}

const authScheme = /^\s*(?:Bearer|Basic|Token|DPoP|ApiKey|Api-Key|Key)\s+/i;

/** Masks a value that is secret by its position. References to variables stay, and so does a scheme such as `Bearer`. */
export function maskValue(value: string, masked: Masked, name?: string): string {
  const literal = (text: string): string => {
    if (/^[\s:;,=/]*$/.test(text)) return text;
    masked(text, name);
    return mask;
  };
  let result = authScheme.exec(value)?.[0] ?? '';
  let from = result.length;
  for (const match of value.matchAll(reference)) {
    const [whole, variable, fallback] = match;
    result += literal(value.slice(from, match.index));
    result += fallback ? `\${${variable}:-${literal(fallback)}}` : whole;
    from = match.index + whole.length;
  }
  return result + literal(value.slice(from));
}
