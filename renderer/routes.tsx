import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { NotFound, ScreenError } from './shell/ScreenError.tsx';
import { Shell } from './shell/Shell.tsx';

function screen<Name extends string>(
  path: string,
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
): RouteObject {
  return { path, lazy: async () => ({ Component: (await load())[name] }), ErrorBoundary: ScreenError };
}

export const routes: RouteObject[] = [
  {
    Component: Shell,
    HydrateFallback: () => null,
    children: [
      screen('/', 'OverviewScreen', () => import('./screens/overview/OverviewScreen.tsx')),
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
