import { canonicalName } from '../../knowledge/sdks.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { asSdk, markWrapped } from './application.ts';

export interface Distribution {
  name: string;
  version: string;
}

/** From a name such as `mcp_proxy-0.8.2.dist-info`. */
export function distributionNamed(folder: string): Distribution | undefined {
  const [, name, version] = /^([\w.-]+?)-(\d[^-]*)(?:-py[\d.]+)?\.(?:dist|egg)-info$/.exec(folder) ?? [];
  return name && version ? { name: canonicalName('pypi', name), version } : undefined;
}

export function pythonSdks(installed: Distribution[]): SdkVersion[] {
  return markWrapped(installed.flatMap(({ name, version }) => asSdk('pypi', name, version)));
}
