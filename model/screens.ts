/** The dashboard's screens, as the side navigation and the desktop's Go menu list them. */
export const screens = [
  { to: '/', label: 'Overview' },
  { to: '/register', label: 'Register' },
  { to: '/matrix', label: 'Matrix' },
  { to: '/deprecations', label: 'Deprecations' },
  { to: '/rollout', label: 'Rollout' },
  { to: '/probe', label: 'Probe' },
  { to: '/sources', label: 'Sources' },
  { to: '/reports', label: 'Reports' },
] as const;
