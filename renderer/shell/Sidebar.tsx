import {
  CalendarClock,
  FileText,
  FolderSearch,
  Grid3x3,
  LayoutDashboard,
  Milestone,
  Radar,
  Rows3,
  Settings,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { NavLink } from 'react-router';
import { screens } from '../../model/screens.ts';
import { useAppState } from '../api/use-app-state.ts';
import logo from './logo.svg';
import { RunningJobs } from './RunningJobs.tsx';
import { SearchButton } from './SearchButton.tsx';
import { SettingsDialog } from './SettingsDialog.tsx';
import { ThemeSwitch } from './ThemeSwitch.tsx';

const icons: Record<(typeof screens)[number]['label'], ReactNode> = {
  Overview: <LayoutDashboard size={16} />,
  Register: <Rows3 size={16} />,
  Matrix: <Grid3x3 size={16} />,
  Deprecations: <CalendarClock size={16} />,
  Rollout: <Milestone size={16} />,
  Probe: <Radar size={16} />,
  Sources: <FolderSearch size={16} />,
  Reports: <FileText size={16} />,
};
const item = 'flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2.5 font-medium hover:text-nav-ink';

export function Sidebar(): ReactNode {
  const state = useAppState();
  const [settings, setSettings] = useState(false);
  return (
    <header className="w-15 shrink-0 lg:w-52 border-r bg-nav text-nav-muted">
      <div className="sticky top-0 flex h-dvh flex-col gap-3 overflow-y-auto p-3 [&_:focus-visible:not(dialog_*)]:outline-nav-ink">
        <div className="flex items-center gap-2.5 px-1.5 py-2 text-[0.9375rem] font-semibold tracking-tight text-nav-ink">
          <img src={logo} alt="" className="size-6" />
          <span className="max-lg:sr-only">mcp-estate</span>
        </div>
        <SearchButton />
        <nav aria-label="Main" className="flex grow flex-col gap-0.5">
          {screens.map(({ to, label }) => (
            <NavLink key={to} to={to} className={`${item} aria-[current]:bg-nav-raised aria-[current]:text-nav-ink`}>
              {icons[label]}
              <span className="max-lg:sr-only">{label}</span>
            </NavLink>
          ))}
        </nav>
        <RunningJobs />
        <div className="flex flex-col gap-1 border-t border-nav-muted/20 pt-2">
          {state && (
            <button type="button" title={state.register} className={item} onClick={() => setSettings(true)}>
              <Settings size={16} className="shrink-0" />
              <span className="max-lg:sr-only">Settings</span>
              <span className="ml-auto truncate text-xs font-normal max-lg:hidden">
                {state.isDemo
                  ? 'Demo'
                  : state.register
                      .split(/[/\\]/)
                      .at(-1)
                      ?.replace(/\.sqlite$/, '')}
              </span>
            </button>
          )}
          <ThemeSwitch />
        </div>
      </div>
      {settings && <SettingsDialog onClose={() => setSettings(false)} />}
    </header>
  );
}
