import { isSecretName, issuedToken, type Masked, mask, maskValue } from './redact-shapes.ts';
import { maskUrlInPlace } from './redact-url.ts';

const address = /(?<![a-z\d+.:-])(?:[a-z][a-z\d+.-]{0,30}:){1,3}\/\/[^\s"'`<>\\]*[^\s"'`<>\\.,;:)\]]/gi;
const presented = /\b(Bearer|Basic|DPoP) (?![a-z_]+=["\\\w])([\w.~+/=-]{6,})/g;
const quotedPair =
  /(?<![\w.-])([\w.-]{2,60})(\\?["']?\s{0,3}[:=]\s{0,3})(\\?["'])((?:(?!\3)(?:\\.|[^\\\n])){1,4000})(?=\3)/g;
const barePairStart = /(?<![\w.-])([\w.-]{2,60})(=|: ?)(?=[^\s"'\\{[])/g;
const bareValue = /(?:(?:Bearer|Basic|Token|DPoP) )?(?:\$\{[^}]{0,2000}\}|[^\s"'\\,;&)}\]])+/y;
const jsonString = /(".*?(?<!\\)(?:\\\\)*")(\s*:\s*)?/gs;
const mayHoldSecret = /[:=[]|[\w.-]{12}|(?:Bearer|Basic|DPoP) |-----/;

/** Masks what is plainly a secret in free text. JSON stays valid, also in an event stream. */
export function maskText(text: string, masked: Masked): string {
  if (!mayHoldSecret.test(text)) return text;
  if (isJson(text)) return maskJsonStrings(text, masked);
  const pieces = text.split(/(?<=^data: ?)([[{].*)$/m);
  return pieces.map((piece) => (isJson(piece) ? maskJsonStrings : maskProse)(piece, masked)).join('');
}

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function maskJsonStrings(json: string, masked: Masked): string {
  let secretAt = -1;
  return json.replace(jsonString, (whole, literal: string, colon: string | undefined, index: number) => {
    const text: string = JSON.parse(literal);
    const safe = index === secretAt ? maskValue(text, masked) : maskText(text, masked);
    if (colon && namesSecret(text)) secretAt = index + whole.length;
    return safe === text ? whole : JSON.stringify(safe) + (colon ?? '');
  });
}

function maskProse(text: string, masked: Masked): string {
  const shaped = text
    .replace(address, (url) => maskUrlInPlace(url, masked))
    .replace(issuedToken, (token) => maskValue(token, masked))
    .replace(presented, (whole, scheme: string, token: string) =>
      /^[A-Za-z][a-z]*\.?$/.test(token) ? whole : `${scheme} ${maskValue(token, masked)}`,
    )
    .replace(quotedPair, (whole, name: string, between: string, quote: string, value: string) =>
      namesSecret(name) ? name + between + quote + maskValue(value, masked) : whole,
    );
  return maskBarePairs(shaped, masked);
}

/** In prose only the last word counts: `token_type` and `authorization_servers` are facts about a server. */
function namesSecret(name: string): boolean {
  return (
    /(?:token|secret|passw(?:or)?d|pass|pwd|[\w-]key|authorization|cookie|credentials?|sig)$/i.test(name) &&
    isSecretName(name)
  );
}

function maskBarePairs(text: string, masked: Masked): string {
  let result = '';
  let from = 0;
  for (const { 0: start, 1: name = '', 2: between, index } of text.matchAll(barePairStart)) {
    if (index < from || !namesSecret(name) || text.slice(index - 2, index) === '${') continue;
    bareValue.lastIndex = index + start.length;
    const value = bareValue.exec(text)?.[0] ?? '';
    // "Invalid token: expired" is a sentence.
    const isProse = between !== '=' && /^[A-Za-z]?[a-z]*\.?$/.test(value) && !/passw/i.test(name);
    if (isProse || value === mask) continue;
    result += text.slice(from, index) + start + maskValue(value, masked);
    from = index + start.length + value.length;
  }
  return result + text.slice(from);
}
