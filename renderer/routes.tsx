import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { OverviewScreen } from './screens/overview/OverviewScreen.tsx';
import { NotFound, ScreenError } from './shell/ScreenError.tsx';
import { Shell } from './shell/Shell.tsx';

const loaders: (() => Promise<unknown>)[] = [];

function screen<Name extends string>(
  path: string,
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
): RouteObject {
  loaders.push(load);
  return { path, lazy: async () => ({ Component: (await load())[name] }), ErrorBoundary: ScreenError };
}

export const routes: RouteObject[] = [
  {
    Component: Shell,
    HydrateFallback: () => null,
    children: [
      // The app opens here, so this screen is not left to a second download.
      { path: '/', Component: OverviewScreen, ErrorBoundary: ScreenError },
      screen('/history', 'HistoryScreen', () => import('./screens/history/History.tsx')),
      screen('/register', 'RegisterScreen', () => import('./screens/register/RegisterScreen.tsx')),
      screen('/register/component', 'ComponentScreen', () => import('./screens/component/ComponentScreen.tsx')),
      screen('/evidence/:id', 'EvidenceScreen', () => import('./screens/evidence/EvidenceScreen.tsx')),
      screen('/matrix/*', 'MatrixScreen', () => import('./screens/matrix/MatrixScreen.tsx')),
      screen('/deprecations/*', 'DeprecationsScreen', () => import('./screens/deprecations/DeprecationsScreen.tsx')),
      screen('/rollout/*', 'RolloutScreen', () => import('./screens/rollout/RolloutScreen.tsx')),
      screen('/probe/*', 'ProbeScreen', () => import('./screens/probe/ProbeScreen.tsx')),
      screen('/sources', 'SourcesScreen', () => import('./screens/sources/SourcesScreen.tsx')),
      screen('/reports/*', 'ReportsScreen', () => import('./screens/reports/ReportsScreen.tsx')),
      { path: '*', Component: NotFound },
    ],
  },
];

/** Fetches the other screens ahead of their first visit. A failure is left for that visit to report. */
export function preloadScreens(): void {
  void Promise.allSettled(loaders.map((load) => load()));
}
