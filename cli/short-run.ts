import { setFlagsFromString } from 'node:v8';

const processorSeconds = 2;

/**
 * V8 optimises busy functions on other threads. Work that ends within a second or two is over before that pays, and
 * loses a fifth of its processor time to it. Longer work is optimised as usual from then on.
 */
export function postponeOptimising(): void {
  setFlagsFromString('--no-turbofan');
  const watch = setInterval(() => {
    if (process.cpuUsage().user < processorSeconds * 1e6) return;
    setFlagsFromString('--turbofan');
    clearInterval(watch);
  }, 500).unref();
}
