import type { NetworkAccess } from '../model/access.ts';

export interface NetworkFlags extends Omit<NetworkAccess, 'allowHosts'> {
  allowHost?: string[];
}

export function networkFrom({ ca, cert, key, allowHost }: NetworkFlags): NetworkAccess {
  return { ca, cert, key, allowHosts: allowHost };
}
