import { CalendarClock, FileText, FolderSearch, Grid3x3, LayoutDashboard, Milestone, Radar, Rows3 } from 'lucide-react';

export const screens = [
  { to: '/', label: 'Overview', Icon: LayoutDashboard },
  { to: '/register', label: 'Register', Icon: Rows3 },
  { to: '/matrix', label: 'Matrix', Icon: Grid3x3 },
  { to: '/deprecations', label: 'Deprecations', Icon: CalendarClock },
  { to: '/rollout', label: 'Rollout', Icon: Milestone },
  { to: '/probe', label: 'Probe', Icon: Radar },
  { to: '/sources', label: 'Sources', Icon: FolderSearch },
  { to: '/reports', label: 'Reports', Icon: FileText },
];
