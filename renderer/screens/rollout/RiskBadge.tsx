import type { ReactNode } from 'react';
import type { RiskRank } from '../../../model/rollout.ts';
import { Badge, type Tone } from '../../ui/index.ts';

const looks: Record<RiskRank, [Tone, string]> = {
  low: ['good', 'Low risk'],
  medium: ['warn', 'Medium risk'],
  unassessed: ['neutral', 'Unassessed'],
  high: ['bad', 'High risk'],
};

export function RiskBadge({ rank }: { rank: RiskRank }): ReactNode {
  const [tone, label] = looks[rank];
  return <Badge tone={tone}>{label}</Badge>;
}
