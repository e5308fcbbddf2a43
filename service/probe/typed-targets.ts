import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import type { ProbeTarget } from './probe-one.ts';

export function typedTarget(live: LiveEndpoint, machine = thisMachine()): ProbeTarget {
  return { live, endpoint: describeEndpoint(live, { machine }) };
}

/** Reads `Name: value` lines. A bad one is not quoted, since it may be a bare token. */
export function parseHeaders(lines: readonly string[]): Record<string, string> {
  const pairs = lines
    .filter((line) => line.trim())
    .map((line, index) => {
      const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*(.*\S)\s*$/.exec(line) ?? [];
      if (!name || !value) throw new UserError(`Header ${index + 1} is not of the form "Name: value".`);
      return [name, value];
    });
  return Object.fromEntries(pairs);
}
