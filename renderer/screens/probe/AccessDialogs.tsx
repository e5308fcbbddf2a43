import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { NetworkAccess } from '../../../model/access.ts';
import { api, trpc } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import {
  Button,
  Checkbox,
  CodeBlock,
  Dialog,
  Disclosure,
  ErrorState,
  Form,
  FormDialog,
  JobProgress,
  Loaded,
  notify,
  TextField,
  useDraft,
} from '../../ui/index.ts';

interface SignInProps {
  url: string;
  network: NetworkAccess;
  onDone: () => void;
  onClose: () => void;
}

export function SignInDialog({ url, network, onDone, onClose }: SignInProps): ReactNode {
  const draft = useDraft({
    url,
    issuer: '',
    clientId: '',
    clientSecret: '',
    scope: '',
    port: '',
    clientCredentials: false,
  });
  const job = useJob('sign-in', api.probe.signIn.mutate);
  const signIn = async (): Promise<void> => {
    const done = await job.start({ ...draft.values, port: Number(draft.values.port), network });
    if (!done) return;
    notify(`Signed in through ${done.issuer}`);
    onDone();
  };
  const close = (): void => {
    if (job.running) job.cancel();
    else job.reset();
    onClose();
  };
  return (
    <FormDialog
      title="Sign in"
      description="Probes, audits and test plans will use this sign-in, for this endpoint only."
      submitLabel="Sign in"
      status={{ isPending: job.running, error: null }}
      onSubmit={signIn}
      onClose={close}
    >
      <TextField label="Endpoint" mono required {...draft.field('url')} />
      <Disclosure summary="Use a client that is already registered">
        <div className="flex flex-col gap-3">
          <TextField label="Client ID" mono {...draft.field('clientId')} />
          <TextField
            label="Client secret"
            type="password"
            hint="Kept in the keychain. Or give ${env:NAME}."
            {...draft.field('clientSecret')}
          />
          <TextField
            label="Issuer"
            hint="Needed with a secret, which goes to no other."
            mono
            {...draft.field('issuer')}
          />
          <TextField label="Scopes" hint="By default, those that the endpoint names." mono {...draft.field('scope')} />
          <TextField
            label="Redirect port"
            hint="Of http://127.0.0.1:PORT/callback. By default, any."
            type="number"
            {...draft.field('port')}
          />
          <Checkbox
            label="Sign in as the client itself, without a browser"
            checked={draft.values.clientCredentials}
            onChange={draft.field('clientCredentials').onChange}
          />
        </div>
      </Disclosure>
      <JobProgress job={job} />
      {job.running && job.interim && <CodeBlock text={job.interim} label="Copy the sign-in address" />}
    </FormDialog>
  );
}

export function CredentialsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const access = useQuery(trpc.probe.access.queryOptions());
  const draft = useDraft({ name: '', secret: '' });
  const forget = useMutation(trpc.probe.forget.mutationOptions());
  const remove = useMutation(
    trpc.probe.removeCredential.mutationOptions({ onSuccess: () => notify('Removed from the keychain') }),
  );
  const keep = useMutation(
    trpc.probe.keepCredential.mutationOptions({ onSuccess: () => draft.field('secret').onChange('') }),
  );
  return (
    <Dialog
      title="Credentials"
      description="These belong to you on this machine. None is in the register."
      size="wide"
      onClose={onClose}
    >
      <h3 className="font-semibold">Sign-ins and certificates</h3>
      <Loaded query={access}>
        {(entries) =>
          entries.length === 0 ? (
            <p className="text-muted">
              None yet. Signing in adds one, and so does saving a probe that needed a certificate.
            </p>
          ) : (
            <ul className="divide-y rounded-md border">
              {entries.map(({ address, kind, detail }) => (
                <li key={kind + address} className="flex items-center justify-between gap-3 px-3 py-2">
                  <span className="min-w-0 wrap-anywhere">
                    {address}
                    <span className="block text-xs text-muted">
                      {kind} · {detail}
                    </span>
                  </span>
                  <Button small onClick={() => forget.mutate({ address })}>
                    Forget
                  </Button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <ErrorState error={forget.error ?? remove.error} />
      <h3 className="font-semibold">Keep a token in the keychain</h3>
      <Form submitLabel="Keep" status={keep} onSubmit={() => keep.mutate(draft.values)}>
        <div className="grid grid-cols-2 gap-3">
          <TextField
            label="Name"
            mono
            required
            after={
              <Button disabled={!draft.values.name} onClick={() => remove.mutate({ name: draft.values.name })}>
                Remove
              </Button>
            }
            {...draft.field('name')}
          />
          <TextField label="Token" type="password" required {...draft.field('secret')} />
        </div>
        {keep.data && <CodeBlock text={`Authorization: Bearer ${keep.data}`} label="Copy the header" />}
      </Form>
    </Dialog>
  );
}
