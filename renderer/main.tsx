// Imported here, and not from the style sheet, so that the build lists their licences.
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { queryClient, trpc } from './api/client.ts';
import { adoptSecret } from './api/secret.ts';
import { preloadScreens, routes } from './routes.tsx';
import { applyTheme, savedTheme } from './shell/theme.ts';

adoptSecret();
applyTheme(savedTheme());
// The core can work on the first answer while the page is first drawn.
if (location.pathname === '/') void queryClient.prefetchQuery(trpc.views.overview.queryOptions());

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <RouterProvider router={createBrowserRouter(routes)} />
  </QueryClientProvider>,
);

setTimeout(preloadScreens, 600);
