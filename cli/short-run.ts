import { setFlagsFromString } from 'node:v8';

const millisecondsUnoptimised = 1500;

/**
 * V8 optimises busy functions on other threads. Work that ends within a second or two is over before that pays, and
 * loses a fifth of its processor time to it. Longer work is optimised as usual from then on.
 */
export function postponeOptimising(): void {
  setFlagsFromString('--no-turbofan');
  setTimeout(() => setFlagsFromString('--turbofan'), millisecondsUnoptimised).unref();
}
