import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { queryClient } from './api/client.ts';
import { adoptSecret } from './api/secret.ts';
import { routes } from './routes.tsx';
import { applyTheme, savedTheme } from './shell/theme.ts';

adoptSecret();
applyTheme(savedTheme());

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <RouterProvider router={createBrowserRouter(routes)} />
  </QueryClientProvider>,
);
