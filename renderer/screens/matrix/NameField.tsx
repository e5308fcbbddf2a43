import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Role } from '../../../model/vocabulary.ts';
import { keepRows, trpc } from '../../api/client.ts';
import { type FieldProps, TextField } from '../../ui/index.ts';

/** The name of a client or server, with suggestions from the register. */
export function NameField({ of, ...field }: FieldProps<'input'> & { of: Role }): ReactNode {
  const names = useQuery(trpc.migration.names.queryOptions({ role: of, typed: field.value }, keepRows));
  return <TextField suggestions={names.data ?? []} {...field} />;
}

export function OwnerField(field: FieldProps<'input'>): ReactNode {
  return <TextField suggestions={useQuery(trpc.migration.owners.queryOptions()).data ?? []} {...field} />;
}
