import { FileSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Evidence } from '../../../model/vocabulary.ts';
import { counted } from '../../../model/wording.ts';
import {
  Badge,
  type Column,
  DataTable,
  Empty,
  EvidenceLink,
  EvidenceList,
  ExternalLink,
  FileAndLine,
  Section,
  When,
} from '../../ui/index.ts';
import { ProblemTable, sdkColumns } from '../evidence/scan-tables.tsx';
import type { ComponentView } from './component-view.ts';

function Where({ source, file, line, at, observation }: Evidence): ReactNode {
  return (
    <>
      {file && <FileAndLine file={file} line={line} />}
      <div className="flex flex-wrap gap-x-3 text-xs text-muted">
        <span className="wrap-anywhere">{source}</span>
        <When at={at} />
        {observation !== undefined && <EvidenceLink observation={observation} />}
      </div>
    </>
  );
}

const columns: Column<ComponentView['sdks'][number]>[] = [
  ...sdkColumns,
  { id: 'speaks', header: 'What it can speak', className: 'min-w-48', cell: ({ speaks }) => speaks },
  { id: 'where', header: 'Seen in', cell: ({ evidence }) => <Where {...evidence} /> },
];

function Feature({
  title,
  state,
  replacement,
  earliestRemoval,
  spec,
  uses,
}: ComponentView['features'][number]): ReactNode {
  const evidence = uses.map(({ context, evidence }) =>
    context === 'test' || context === 'example'
      ? { ...evidence, summary: `${evidence.summary} (${context} code: not relied on)` }
      : evidence,
  );
  return (
    <li className="grid gap-x-6 gap-y-2 px-4 py-3 lg:grid-cols-[20rem_minmax(0,1fr)]">
      <div>
        <h3 className="flex flex-wrap items-center gap-x-2 font-semibold">
          {title}
          <Badge tone="warn">{state === 'removed' ? 'Removed from MCP' : 'Deprecated'}</Badge>
        </h3>
        <p className="mt-1 text-xs leading-normal text-muted">
          Replacement: {replacement}. {state === 'removed' ? 'Removed on' : 'Earliest removal:'}{' '}
          <When at={earliestRemoval} />. <ExternalLink href={spec}>Specification</ExternalLink>
        </p>
      </div>
      <EvidenceList evidence={evidence} />
    </li>
  );
}

/** The SDKs and the deprecated features of a component, with where each was seen. */
export function Findings({ component: { sdks, features, sourceRead } }: { component: ComponentView }): ReactNode {
  const coverage = sourceRead ? (
    <>
      Its source was read on <When at={sourceRead.at} />
      {sourceRead.gaps.length > 0 && `, but for ${counted(sourceRead.gaps.length, 'file')}`}.
    </>
  ) : (
    'Its source code has not been read, so there may be more. Edit it and name its repository.'
  );
  return (
    <>
      <Section title="SDKs" flush>
        <DataTable
          label="SDKs"
          columns={columns}
          rows={sdks}
          rowId={(sdk) => JSON.stringify(sdk)}
          pageSize={10}
          empty={
            <Empty icon={FileSearch} title="No SDK was found">
              Scan its repository or image, or enter the SDK by hand.
            </Empty>
          }
        />
      </Section>
      <Section title="Deprecated and removed features" description={coverage} flush>
        {features.length === 0 && <p className="px-4 py-3 text-muted">No use has been seen.</p>}
        <ul className="divide-y">
          {features.map((each) => (
            <Feature key={each.feature} {...each} />
          ))}
        </ul>
      </Section>
      {sourceRead && sourceRead.gaps.length > 0 && (
        <ProblemTable title="Could not be read" problems={sourceRead.gaps} />
      )}
    </>
  );
}
