import type { Outputs } from '../../api/client.ts';

export type ComponentView = Outputs['views']['component'];

export function isServing({ kind }: Pick<ComponentView, 'kind'>): boolean {
  return kind === 'server' || kind === 'gateway';
}
