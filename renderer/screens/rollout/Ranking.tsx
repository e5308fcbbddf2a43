import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Cell } from '../../../model/matrix.ts';
import { type RiskFactor, riskFactors, riskLevels } from '../../../model/rollout.ts';
import { keepRows, trpc } from '../../api/client.ts';
import {
  Button,
  Checkbox,
  type Column,
  DataTable,
  FormDialog,
  Loaded,
  SearchField,
  Section,
  SelectField,
  TextArea,
  Toolbar,
  useDraft,
  useFilters,
} from '../../ui/index.ts';
import { pairColumns } from '../matrix/cell-columns.tsx';
import { NoPairings } from '../matrix/Pairings.tsx';
import { useSeen } from '../matrix/use-seen.ts';
import { ClearFilters, FacetFilters, NoMatches } from '../register/FacetFilters.tsx';
import { RiskBadge } from './RiskBadge.tsx';

const factorLabels: Record<RiskFactor, string> = {
  reach: 'Reach',
  privilege: 'Privilege',
  recoverability: 'Recoverability',
};

const columns: Column<Cell>[] = [
  ...pairColumns,
  { id: 'risk', header: 'Rank', sort: true, cell: ({ risk }) => <RiskBadge rank={risk.rank} /> },
  ...riskFactors.map(
    (factor): Column<Cell> => ({
      id: factor,
      header: factorLabels[factor],
      cell({ risk }) {
        const { level, why, by } = risk[factor];
        return (
          <>
            <span className="block first-letter:uppercase">
              {level}
              {by && `, says ${by}`}
            </span>
            <span className="block text-xs leading-normal text-muted">{why}</span>
          </>
        );
      },
    }),
  ),
];

export function Ranking(): ReactNode {
  const [filters, setFilters] = useFilters('q', 'sort', 'page', 'risk', 'team', 'environment');
  const sort = filters.sort || 'risk';
  const cells = useQuery(trpc.migration.cells.queryOptions({ ...filters, sort }, keepRows));
  const [assessing, setAssessing] = useState<Cell | null>(null);
  const assessColumn: Column<Cell> = {
    id: 'assess',
    header: 'Assess',
    hideHeader: true,
    cell: (cell) => (
      <Button small aria-label={`Assess ${cell.client} with ${cell.server}`} onClick={() => setAssessing(cell)}>
        Assess
      </Button>
    ),
  };
  return (
    <Section flush>
      <Loaded query={cells}>
        {(data) => (
          <>
            <Toolbar>
              <SearchField label="Search pairings" value={filters.q} onChange={(q) => setFilters({ q })} />
              <FacetFilters
                labels={{ risk: 'Rank', team: 'Team', environment: 'Environment' }}
                facets={data.facets}
                filters={filters}
                setFilters={setFilters}
              />
              <ClearFilters filters={filters} setFilters={setFilters} />
            </Toolbar>
            <DataTable
              label="Pairings by risk"
              columns={[...columns, assessColumn]}
              rows={data.rows}
              rowId={({ id }) => id}
              remote={{ ...data, sort, onChange: setFilters }}
              empty={data.all === 0 ? <NoPairings /> : <NoMatches />}
            />
            {assessing && (
              <AssessDialog
                cell={data.rows.find(({ id }) => id === assessing.id) ?? assessing}
                onClose={() => setAssessing(null)}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

const levels = [
  { value: '', label: 'As suggested' },
  ...riskLevels.map((value) => ({ value, label: `${value} risk` })),
];

function AssessDialog({ cell, onClose }: { cell: Cell; onClose: () => void }): ReactNode {
  const said = (factor: RiskFactor): string => (cell.risk[factor].by ? cell.risk[factor].level : '');
  const draft = useDraft({
    reach: said('reach'),
    privilege: said('privilege'),
    recoverability: said('recoverability'),
    reason: '',
  });
  const [wholeServer, setWholeServer] = useState(false);
  const assess = useMutation(trpc.migration.assess.mutationOptions({ onSuccess: onClose }));
  const revision = useSeen(cell.risk.revision, assess);
  const chosen = Object.fromEntries(riskFactors.map((factor) => [factor, draft.values[factor] || null]));
  return (
    <FormDialog
      title={`Assess ${cell.client} with ${cell.server}`}
      status={assess}
      onClose={onClose}
      onSubmit={() => assess.mutate({ cell: cell.id, revision, wholeServer, reason: draft.values.reason, ...chosen })}
    >
      {riskFactors.map((factor) => (
        <SelectField
          key={factor}
          label={factorLabels[factor]}
          hint={cell.risk[factor].why}
          options={levels}
          {...draft.field(factor)}
        />
      ))}
      <TextArea label="Reason" {...draft.field('reason')} />
      <Checkbox
        label={`Apply to every client of ${cell.server}`}
        hint="A pairing that has an assessment of its own keeps it."
        checked={wholeServer}
        onChange={setWholeServer}
      />
    </FormDialog>
  );
}
