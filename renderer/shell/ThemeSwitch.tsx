import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { applyTheme, savedTheme, themes } from './theme.ts';

const looks = {
  system: { label: 'System theme', Icon: Monitor },
  light: { label: 'Light theme', Icon: Sun },
  dark: { label: 'Dark theme', Icon: Moon },
};

export function ThemeSwitch(): ReactNode {
  const [chosen, setChosen] = useState(savedTheme);
  return (
    <div className="flex flex-wrap gap-0.5 px-1.25">
      {themes.map((theme) => {
        const { label, Icon } = looks[theme];
        return (
          <button
            key={theme}
            type="button"
            aria-label={label}
            title={label}
            aria-pressed={theme === chosen}
            className="rounded-md p-1.5 hover:text-nav-ink aria-pressed:bg-nav-raised aria-pressed:text-nav-ink"
            onClick={() => {
              applyTheme(theme);
              setChosen(theme);
            }}
          >
            <Icon size={14} />
          </button>
        );
      })}
    </div>
  );
}
