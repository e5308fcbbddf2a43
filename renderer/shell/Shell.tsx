import type { ReactNode } from 'react';
import { NavLink, Outlet, ScrollRestoration } from 'react-router';
import { Toast } from '../ui/index.ts';
import logo from './logo.svg';
import { screens } from './screens.ts';
import { ThemeSwitch } from './ThemeSwitch.tsx';

export function Shell(): ReactNode {
  return (
    <div className="flex min-h-dvh">
      <header className="sticky top-0 flex h-dvh w-52 shrink-0 flex-col gap-3 border-r bg-nav p-3 text-nav-muted">
        <div className="flex items-center gap-2.5 px-2 py-2 text-base font-semibold text-nav-ink">
          <img src={logo} alt="" className="size-6" />
          mcp-estate
        </div>
        <nav aria-label="Main" className="flex grow flex-col gap-0.5">
          {screens.map(({ to, label, Icon }) => (
            <NavLink
              key={to}
              to={to}
              className="flex h-8 items-center gap-2.5 rounded-md px-2.5 font-medium hover:text-nav-ink aria-[current]:bg-nav-raised aria-[current]:text-nav-ink"
            >
              <Icon size={16} />
              {label}
            </NavLink>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main className="min-w-0 grow">
        <Outlet />
        <Toast />
      </main>
      <ScrollRestoration />
    </div>
  );
}
