import { useMutation } from '@tanstack/react-query';
import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Inputs, trpc } from '../api/client.ts';
import { useAppState } from '../api/use-app-state.ts';
import { Button } from './Button.tsx';
import { type FieldProps, TextField } from './Field.tsx';

type PathFieldProps = FieldProps<'input'> & { kind: Inputs['app']['choose']['kind']; suggestions?: readonly string[] };

/** A path on this machine. The desktop app adds a native Browse button. */
export function PathField({ kind, hint, ...field }: PathFieldProps): ReactNode {
  const desktop = useAppState()?.desktop;
  const choose = useMutation(trpc.app.choose.mutationOptions({ onSuccess: (path) => path && field.onChange(path) }));
  const browse = (): void => choose.mutate({ kind, title: field.label, defaultPath: field.value || undefined });
  return (
    <TextField
      mono
      hint={choose.error?.message ?? hint}
      after={
        desktop && (
          <Button icon={FolderOpen} disabled={choose.isPending} onClick={browse}>
            Browse
          </Button>
        )
      }
      {...field}
    />
  );
}
