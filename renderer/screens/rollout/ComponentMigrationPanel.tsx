import type { ReactNode } from 'react';

export function ComponentMigrationPanel(_props: { id: string }): ReactNode {
  return null;
}
