import type { ReactNode } from 'react';
import { type FieldProps, TextField } from './Field.tsx';

type PathFieldProps = FieldProps<'input'> & { kind: 'folder' | 'file' | 'save' };

/** A path on this machine. The desktop app adds a native Browse button. */
export function PathField({ kind: _kind, ...rest }: PathFieldProps): ReactNode {
  return <TextField mono {...rest} />;
}
