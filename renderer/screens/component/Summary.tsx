import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { inWords } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import {
  BasisBadge,
  Button,
  Chips,
  EraBadge,
  ErrorState,
  EvidenceList,
  Facts,
  pathWith,
  Section,
  Term,
} from '../../ui/index.ts';
import { type ComponentView, isServing } from './component-view.ts';
import { Endpoints } from './Endpoints.tsx';
import { Standing } from './Standing.tsx';

function chips(items: readonly string[] | undefined): ReactNode {
  return <Chips items={items ?? []} />;
}

function Owner({ id, revision, owner, suggestedOwners }: ComponentView): ReactNode {
  const assign = useMutation(trpc.register.edit.mutationOptions());
  if (owner)
    return (
      <Link to={pathWith('/register', { owner })} className="link">
        {owner}
      </Link>
    );
  return (
    <div className="flex flex-col items-start gap-1.5">
      <span className="text-warn">No owner</span>
      {suggestedOwners.length > 0 && <span className="text-xs text-muted">CODEOWNERS suggests:</span>}
      {suggestedOwners.map((each) => (
        <Button
          key={each}
          small
          disabled={assign.isPending}
          onClick={() => assign.mutate({ id, revision, fields: { owner: each } })}
        >
          Assign {each}
        </Button>
      ))}
      <ErrorState error={assign.error} />
    </div>
  );
}

function Conflicts({ conflicts }: ComponentView): ReactNode {
  return (
    <Section
      title="What was entered differs from what was found"
      description="Verdicts use what was found."
      className="border-warn/60"
      flush
    >
      <table className="w-full text-left">
        <thead className="bg-sunken text-xs text-muted">
          <tr className="*:px-4 *:py-2 *:font-medium">
            <th>Field</th>
            <th>Entered</th>
            <th>Found</th>
          </tr>
        </thead>
        <tbody>
          {conflicts.map(({ field, declared, found }) => (
            <tr key={field} className="border-t *:px-4 *:py-2 *:wrap-anywhere">
              <th scope="row" className="font-normal text-muted first-letter:uppercase">
                {inWords(field)}
              </th>
              <td>{declared}</td>
              <td className="font-medium">{found}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

export function Summary({ component }: { component: ComponentView }): ReactNode {
  const { era, side, declared } = component;
  const serves = isServing(component);
  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <div className="flex flex-col gap-4">
        {component.conflicts.length > 0 && <Conflicts {...component} />}
        <Section
          title={
            <>
              Why its <Term name="era" /> is <Term name={era} />
            </>
          }
          actions={
            <>
              <EraBadge era={era} />
              <BasisBadge basis={side.basis} />
            </>
          }
        >
          {!side.evidence.some(({ summary }) => summary.includes(side.reason)) && (
            <p className="wrap-anywhere">{side.reason}</p>
          )}
          {side.evidence.length > 0 && <EvidenceList evidence={side.evidence} />}
        </Section>
        {component.endpoints.length > 0 && <Endpoints component={component} />}
        <Section title="Protocol">
          <Facts
            items={[
              ['SDK', chips(component.row.sdks)],
              ['Transport', component.transports.join(', ')],
              ['Protocol versions', chips(component.versions)],
              ['Authentication', component.authentication],
              ['Authorization server', component.authorizationServers.join(', ')],
              ['Capabilities', chips(component.capabilities)],
              ['Extensions', chips(component.extensions)],
              serves && ['Tools', chips(component.tools)],
            ]}
          />
        </Section>
      </div>
      <div className="flex flex-col gap-4">
        {component.state !== 'gone' && component.state !== 'retired' && <Standing component={component} />}
        <Section title="Details">
          <Facts
            items={[
              ['Owner', <Owner key="owner" {...component} />],
              ['Environment', component.environment],
              ['Data classification', component.classification],
              ['Repository', declared.repository],
              !serves && ['Host application', declared.hostApplication],
              !serves && ['Names in traffic', declared.callerNames?.join(', ')],
              ['Downstream', declared.downstream?.join(', ')],
              [
                'Notes',
                declared.notes && (
                  <span key="notes" className="whitespace-pre-line">
                    {declared.notes}
                  </span>
                ),
              ],
            ]}
          />
        </Section>{' '}
      </div>
    </div>
  );
}
