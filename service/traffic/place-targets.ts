import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { Component, Estate } from '../../model/estate.ts';
import { unique, uniqueBy } from '../../model/lists.ts';
import type { Recording } from '../../model/recording.ts';
import { addressOf, listed } from '../../model/wording.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import { redactUrl } from '../../scanners/secrets/redact.ts';
import { siblingOf } from '../../scanners/traffic/http-request.ts';
import type { Address, Target } from '../../scanners/traffic/log-reading.ts';
import { storable } from '../../scanners/traffic/tally.ts';
import { componentsNamed, findComponent, hasRole } from '../find-component.ts';

/** Where a server's traffic is filed. */
export interface Filing extends Pick<Recording, 'endpoint' | 'url'> {
  name: string;
  /** False where only traffic has shown the server. */
  registered: boolean;
}

interface Known extends Filing {
  id: string;
  parsed: URL;
  path: string;
}

const barePath = (path: string): string => path.replace(/(?<=.)\/$/, '');

export function knownAddresses({ components }: Estate): Known[] {
  const servers = components.filter((each) => hasRole(each, 'server') && each.state !== 'retired');
  return servers.flatMap(({ id, name, endpoints }) =>
    endpoints.flatMap(({ endpoint: { key, url, machine }, origins }) => {
      if (!url || !URL.canParse(url) || (machine ?? thisMachine()) !== thisMachine()) return [];
      const registered = origins.some(({ from }) => from !== 'traffic') || endpoints.length > 1;
      return [asKnown({ name, endpoint: key, url, registered }, id, url)];
    }),
  );
}

function filingOf({ id, name, endpoints: [first] }: Component): Filing {
  return { name, endpoint: first?.endpoint.key ?? id, url: first?.endpoint.url ?? null, registered: true };
}

/** A host starts a stdio tap with its own folder and environment, so there only the command can be compared. */
export function filingOfTap(estate: Estate, live: LiveEndpoint, server?: string): Filing {
  if (server) return filingOf(findComponent(estate, server, 'server'));
  const { key, url, command, machine } = describeEndpoint(live, { machine: thisMachine() });
  const name = url ?? command?.join(' ') ?? key;
  const all = estate.components.flatMap(({ endpoints }) => endpoints.map(({ endpoint }) => endpoint));
  const alike = all.filter((each) => each.machine === machine && addressOf(each) === name);
  const [only, ...others] = unique(alike.map((each) => each.key));
  if (only && others.length === 0) return { name, endpoint: only, url, registered: true };
  // The key is all that names an unregistered stdio server in the register.
  return { name, endpoint: url ? key : `${name} on ${machine}`, url, registered: false };
}

export function shownAddress({ host, path, service }: Address): string {
  return storable(service) || redactUrl(`https://${host}${path}`).slice('https://'.length) || 'no address';
}

/** The servers that an address could be. Registered ones come before those that only traffic has shown. */
function choicesFor(estate: Estate, known: readonly Known[], address: Address): (Filing & { id: string })[] {
  const sibling = siblingOf(address.path);
  const registered = known.filter((each) => each.registered);
  const byName = address.service ? componentsNamed(estate, address.service, 'server').filter(isRegistered) : [];
  const exact = uniqueBy(matching(registered, address), ({ id }) => id);
  const ranked = [
    exact.length === 1 ? exact : [],
    byName.map(asChoice),
    exact,
    sibling ? matching(registered, { ...address, path: sibling }) : [],
    matching(known, address),
  ];
  return uniqueBy(ranked.find((choices) => choices.length > 0) ?? [], ({ id }) => id);
}

function isRegistered({ endpoints }: Component): boolean {
  return endpoints.length !== 1 || endpoints.some(({ origins }) => origins.some(({ from }) => from !== 'traffic'));
}

/** For each address that was left out, the endpoints that its calls may have gone to. */
export function mayBeMeant(estate: Estate, { address }: Target): Filing[] {
  const known = knownAddresses(estate);
  const choices = choicesFor(estate, known, address);
  return choices.length > 0 || !isNameless(address) ? choices : known;
}

/** For an unregistered IP address, the servers with a host name that it may be another way to. */
export function mayBeBehind(estate: Estate, { address }: Target): Filing[] {
  if (!isNameless(address)) return [];
  const paths = [address.path, siblingOf(address.path)];
  return knownAddresses(estate).filter(
    ({ path, parsed }) => paths.includes(path) && !isNameless({ ...address, host: parsed.host }),
  );
}

/** Where the calls that spans gave no path for belong, now that more servers are known. */
export function homeOfStray(estate: Estate, placed: readonly Filing[], stray: Recording): Filing | undefined {
  const address = { scheme: '', path: '', host: '', service: '', ...stray.stray };
  const added = placed.flatMap((each) =>
    each.url && URL.canParse(each.url) ? [asKnown(each, each.endpoint, each.url)] : [],
  );
  const known = uniqueBy([...knownAddresses(estate), ...added], ({ endpoint }) => endpoint);
  const [only, ...others] = choicesFor(
    estate,
    known.filter(({ endpoint }) => endpoint !== stray.endpoint),
    address,
  );
  return others.length === 0 && only?.endpoint !== stray.endpoint ? only : undefined;
}

function asKnown(filing: Filing, id: string, url: string): Known {
  const parsed = new URL(url);
  return { ...filing, id, parsed, path: barePath(parsed.pathname) };
}

/** A caller may reach a server by its IP address, or send no Host at all. */
function isNameless({ host, service }: Address): boolean {
  return service === '' && /^(?:_|localhost|[\d.]+|\[[\da-f:]+\])?(?::\d+)?$/i.test(host);
}

/** Finds the server of each address in a log. One that could be several, or none, is left out. */
export function placeTargets(estate: Estate, targets: readonly Target[], named?: Component): Map<Target, Filing> {
  const known = knownAddresses(estate);
  const placed = new Map<Target, Filing>();
  const owners = new Map<Target, string>();
  for (const target of targets) {
    const choices = choicesFor(estate, known, target.address);
    const choice = choices.find(({ id }) => id === named?.id) ?? (choices.length === 1 ? choices[0] : undefined);
    if (choice?.registered || (choice && choice.id === named?.id)) owners.set(target, choice.id);
    const filing =
      choice ?? (choices.length === 0 && target.answered && target.showsMcp ? unregistered(target.address) : undefined);
    if (filing) placed.set(target, filing);
  }
  if (!named) return placed;

  const own = targets.filter((target) => owners.get(target) === named.id);
  if (own.length > 0) {
    const paths = new Set(own.map(({ address }) => address.path));
    const isAlias = (target: Target): boolean => {
      const { address } = target;
      return !owners.has(target) && isNameless(address) && paths.has(siblingOf(address.path) ?? address.path);
    };
    const aliases = targets.filter(isAlias).map((target) => [target, filingOf(named)] as const);
    return new Map([...[...placed].filter(([target]) => own.includes(target)), ...aliases]);
  }
  const answered = targets.filter((target) => target.answered);
  const free = answered.length === 1 ? answered : answered.filter((target) => !owners.has(target));
  if (unique(free.map(({ address }) => (siblingOf(address.path) ?? address.path) + address.service)).length > 1) {
    const addresses = listed(free.map(({ address }) => shownAddress(address)));
    throw new UserError(
      `The log has calls to ${addresses}, and none is the address of ${named.name}: import it without naming a server, or filter it to one.`,
    );
  }
  return new Map(free.map((target) => [target, filingOf(named)]));
}

function asChoice(component: Component): Filing & { id: string } {
  return { ...filingOf(component), id: component.id };
}

function urlOf({ scheme, host, path }: Address): URL | undefined {
  const isPlain = /^(?:localhost|127\.|\[::1\])|:(?:80|8080)$/.test(host);
  const url = `${/^https?$/i.test(scheme) ? scheme : isPlain ? 'http' : 'https'}://${host}${path}`;
  return host && /^(?:\/|$)/.test(path) && URL.canParse(url) ? new URL(url) : undefined;
}

/** A log may leave out the port, the path or the host. What it does give has to agree. */
function matching(known: readonly Known[], address: Address): Known[] {
  const path = barePath(address.path);
  const atPath = known.filter((each) => !path || each.path === path);
  if (!address.host) return path ? atPath : [];
  const url = urlOf(address);
  const onHost = atPath.filter(({ parsed }) => isSameHost(parsed.hostname, url?.hostname ?? ''));
  const onPort = onHost.filter(({ parsed }) => parsed.port === url?.port);
  return onPort.length > 0 || /:\d+$/.test(address.host) ? onPort : onHost;
}

function isSameHost(one: string, other: string): boolean {
  const isThisMachine = (name: string): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(name);
  return one === other || (isThisMachine(one) && isThisMachine(other));
}

function unregistered(address: Address): Filing | undefined {
  const url = urlOf(address);
  const name = shownAddress(address);
  if (!url) return address.service ? { name, endpoint: `service:${name}`, url: null, registered: false } : undefined;
  const endpoint = describeEndpoint({ url: url.href }, { machine: thisMachine() });
  return { name, endpoint: endpoint.key, url: endpoint.url, registered: false };
}
