import { answerOf, errorOf, mediaTypeOf, methodOf, objectOf, resultOf, statusOf } from './reply.ts';
import type { Exchange } from './wire.ts';

/** Something that kept a request from being judged. It says nothing for or against the server. */
export interface Obstacle {
  kind: 'throttled' | 'login' | 'redirect' | 'down' | 'silent' | 'limit' | 'page';
  /** Worded to follow a colon. */
  words: string;
}

const throttling =
  /rate[ _-]?limit|too many requests|throttl|quota (?:was |has been )?(?:exceeded|exhausted)|slow down/i;
const loginWanted =
  /unauthori[sz]ed|unauthenticated|authentication (?:is )?(?:required|failed)|(?:invalid|missing|expired)[ _](?:\w+ )?(?:token|api[ _-]?key)/i;
/** A tool, prompt, resource or task may say these of its own business, so they count only for other requests. */
const vaguely = {
  throttling: /too[ _]many|limit[ _](?:was |has been )?(?:exceeded|reached)|\bbusy\b|overloaded/i,
  loginWanted:
    /not (?:authori[sz]ed|authenticated|(?:logged|signed) in)|(?:authori[sz]ation|log-?in|sign[ -]in) (?:is )?(?:required|failed)|^forbidden|(?:access|permission) denied|insufficient[ _]scope|token (?:has |is )?expired/i,
};
const reachesApplication = /^(?:tools\/call|prompts\/get|resources\/read|tasks\/)/;
const loginPage = /type=["']?password|<(?:title|h1|button)[^<]{0,200}\b(?:(?:log|sign)[ -]?[io]n|sso)\b|SAMLRequest/i;
/** A longer body is a page or a list, which may speak of anything. */
const longestComplaint = 600;

/** A web page that came with a good status in place of the answer to a message. Plain words are often sent as HTML. */
function pageOf(exchange: Exchange): string | undefined {
  const text = exchange.response?.text;
  if (!text || exchange.request.body === null || (statusOf(exchange) ?? 0) >= 300) return undefined;
  return mediaTypeOf(exchange) === 'text/html' && text.startsWith('<') ? text : undefined;
}

/** What a reply that is no success says is wrong. */
function complaintOf(exchange: Exchange): string {
  const result = resultOf(exchange);
  if (result && result.isError !== true && result.error === undefined) return '';
  const page = pageOf(exchange);
  if (page) return /<title[^<>]*>([^<]*)/i.exec(page)?.[1] ?? (page.length > longestComplaint ? '' : page);
  const said = errorOf(exchange)?.message ?? answerOf(exchange) ?? exchange.response?.messages[0];
  if (typeof said === 'string') return said.slice(0, longestComplaint);
  const isHttp = exchange.request.url !== null;
  const text = said === undefined ? (isHttp && exchange.response?.text) || '' : JSON.stringify(said);
  return text.length > longestComplaint ? '' : text;
}

/** The wait that a reply asks for, in seconds. */
export function retryAfterOf(exchange: Exchange): number | undefined {
  const { 'retry-after': header, date = '' } = exchange.response?.headers ?? {};
  const data = errorOf(exchange)?.data;
  const [name = '', value] = Object.entries(objectOf(data) ?? {}).find(([key]) => /^retry[_-]?after/i.test(key)) ?? [];
  if (header === undefined && value === undefined) return undefined;
  const asked = String(header ?? (/(?:ms|millis\w*)$/i.test(name) ? Number(value) / 1000 : value));
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.parse(date)) / 1000;
  return Number.isFinite(seconds) ? Math.max(seconds, 0) : undefined;
}

function whenToRetry(exchange: Exchange): string {
  const seconds = retryAfterOf(exchange);
  return seconds ? `try again in ${Math.ceil(seconds)} s` : 'try again later';
}

/** The path and port of a redirect may be secret or random, so only its host is named. */
function redirectWords({ request, response }: Exchange): string {
  const [location = '', base = ''] = [response?.headers.location, request.url ?? undefined];
  if (!URL.canParse(location, base)) return 'it redirects to no valid address';
  const { origin, protocol, hostname, pathname } = new URL(location, base);
  if (origin !== new URL(base).origin) {
    return `it redirects to another origin (${protocol}//${hostname}), which is not followed; sign in, or probe that address itself`;
  }
  if (/log-?in|sign-?in|auth|sso|saml/i.test(pathname)) return 'it redirects to a login page, so a login is needed';
  if (response?.status === 307 || response?.status === 308) return 'it redirects in a loop';
  return `it redirects with HTTP ${response?.status}, which turns a POST into a GET; probe the final address`;
}

export function obstacleOf(exchange: Exchange): Obstacle | undefined {
  const status = statusOf(exchange) ?? 0;
  const code = errorOf(exchange)?.code;
  const complaint = complaintOf(exchange);
  const vague = reachesApplication.test(methodOf(exchange) ?? '') ? '' : complaint;
  const asksToWait = complaint !== '' && status < 502 && retryAfterOf(exchange) !== undefined;
  if (status === 429 || code === 429 || asksToWait || throttling.test(complaint) || vaguely.throttling.test(vague)) {
    return { kind: 'throttled', words: `the server is throttling requests; ${whenToRetry(exchange)}` };
  }
  if (status === 407) return { kind: 'down', words: 'the proxy wants a login (HTTP 407)' };
  if (status === 401) return { kind: 'login', words: 'a login is needed (HTTP 401); give a credential or sign in' };
  if (status === 403) return { kind: 'login', words: 'access is denied (HTTP 403); give a credential that is allowed' };
  const page = pageOf(exchange);
  if (page && loginPage.test(page))
    return { kind: 'login', words: 'it answers with a login page, so a login is needed' };
  const wantsLogin = loginWanted.test(complaint) || vaguely.loginWanted.test(vague);
  if (code === 401 || code === 403 || (wantsLogin && !/session/i.test(complaint))) {
    return { kind: 'login', words: 'the reply asks for a login; give a credential or sign in' };
  }
  if (page) return { kind: 'page', words: 'a web page came back in place of an answer' };
  if (status >= 300 && status < 400) return { kind: 'redirect', words: redirectWords(exchange) };
  if (status === 408 || (status >= 502 && status !== 505)) {
    return { kind: 'down', words: `the server is down or out of reach (HTTP ${status}); ${whenToRetry(exchange)}` };
  }
  const { cause, failure } = exchange;
  if (!cause || failure === null) return undefined;
  const isSilent = cause === 'timeout' || cause === 'closed' || cause === 'exit';
  return { kind: isSilent ? 'silent' : cause === 'over-limit' ? 'limit' : 'down', words: failure };
}
