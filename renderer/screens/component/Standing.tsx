import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { verdicts } from '../../../model/vocabulary.ts';
import { counted } from '../../../model/wording.ts';
import { pathTo } from '../../shell/paths.ts';
import { componentPath, Facts, GateBadge, LookIcon, Section, verdictLooks } from '../../ui/index.ts';
import type { ComponentView } from './component-view.ts';

/** Where a component stands in the migration. */
export function Standing({ component }: { component: ComponentView }): ReactNode {
  const { id, deprecations, gate } = component;
  const pairings = verdicts
    .filter((verdict) => component.verdicts[verdict] > 0)
    .map((verdict) => (
      <Link
        key={verdict}
        to={`${componentPath(id, 'connections')}&verdict=${verdict}`}
        className="link mr-4 inline-flex items-center gap-1 align-top"
      >
        <span aria-hidden>
          <LookIcon look={verdictLooks[verdict]} size={14} />
        </span>
        {verdictLooks[verdict].label}: {component.verdicts[verdict]}
      </Link>
    ));
  return (
    <Section title="Standing">
      <Facts
        items={[
          ['Pairings', pairings.length > 0 ? pairings : 'None known'],
          [
            'Deprecated features',
            deprecations > 0 ? (
              <Link key="items" to={componentPath(id, 'evidence')} className="link">
                {deprecations} in use
              </Link>
            ) : (
              'None seen'
            ),
          ],
          gate !== null && [
            'Gate',
            <Link
              key="gate"
              to={pathTo({ about: 'gate', key: gate.id })}
              className="link inline-flex flex-wrap gap-x-2"
            >
              <GateBadge open={gate.open} />
              {gate.met} of {counted(gate.criteria, 'criterion', 'criteria')} met
            </Link>,
          ],
        ]}
      />
    </Section>
  );
}
