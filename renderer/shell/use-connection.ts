import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useNavigate } from 'react-router';
import { queryClient, refresh, SecretRefused, trpc } from '../api/client.ts';
import { adoptSecret } from '../api/secret.ts';

export const heartbeatMilliseconds = 1500;

/** Watches the core, and keeps the screens in step with writes from elsewhere and with a change of register. */
export function useConnection(): 'connected' | 'refused' | 'lost' {
  const navigate = useNavigate();
  const { data, error } = useQuery(
    trpc.app.state.queryOptions(undefined, { refetchInterval: heartbeatMilliseconds, refetchOnWindowFocus: 'always' }),
  );
  const failure = useRef<'refused' | 'lost' | null>(null);
  const seen = useRef(data);

  useEffect(() => {
    const before = seen.current;
    seen.current = data;
    if (!data || !before || before.revision === data.revision) return;
    if (before.register !== data.register) {
      // Nothing of the other register may show, even for a moment.
      queryClient.removeQueries({ type: 'inactive' });
      void queryClient.resetQueries({ queryKey: ['job'] });
      navigate('/');
    }
    void refresh();
  }, [data, navigate]);

  // A query that has never had an answer drops its error while it tries again.
  if (error) failure.current = (error as { cause?: unknown }).cause instanceof SecretRefused ? 'refused' : 'lost';
  else if (data) failure.current = null;
  const connection = failure.current ?? 'connected';

  useEffect(() => {
    if (connection === 'connected') return;
    const retry = (): void => void (adoptSecret() && refresh());
    addEventListener('hashchange', retry);
    return () => {
      removeEventListener('hashchange', retry);
      void refresh();
    };
  }, [connection]);

  return connection;
}
