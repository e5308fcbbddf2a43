import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { useNavigate } from 'react-router';
import { screens } from '../../model/screens.ts';
import type { Era } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { keepRows, type Outputs, queryClient, trpc } from '../api/client.ts';
import { EraBadge, ErrorState, Modal, pathWith } from '../ui/index.ts';
import { pathTo } from './paths.ts';

interface Choice {
  to: string;
  about: string;
  title: string;
  detail?: string;
  era?: Era;
}

function choicesFor(q: string, found: Outputs['views']['search'] | undefined): Choice[] {
  const places = screens
    .filter(({ label }) => label.toLowerCase().startsWith(q.toLowerCase()))
    .map(({ to, label }) => ({ to, about: 'screen', title: label }));
  if (!q || !found) return places;
  const all = {
    to: pathWith('/register', { q }),
    about: 'register',
    title: `Show all ${counted(found.components, 'component')}`,
  };
  return [...places, ...found.hits.map((hit) => ({ ...hit, to: pathTo(hit) })), ...(found.components > 1 ? [all] : [])];
}

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const id = useId();
  const navigate = useNavigate();
  const q = text.trim();
  const search = useQuery(trpc.views.search.queryOptions({ q }, { ...keepRows, enabled: q !== '' }));
  const choices = choicesFor(q, search.data);

  function open(choice: Choice | undefined): void {
    if (!choice) return;
    onClose();
    navigate(choice.to);
  }

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    if (event.key === 'Enter') {
      event.preventDefault();
      // Enter may be pressed before the matches for the last letter have come.
      const found = q
        ? await queryClient.fetchQuery(trpc.views.search.queryOptions({ q })).catch(() => undefined)
        : undefined;
      return open(choicesFor(q, found)[active]);
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || choices.length === 0) return;
    event.preventDefault();
    const next = (active + step + choices.length) % choices.length;
    setActive(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Modal aria-label="Search" className="mx-auto mt-[12dvh] w-2xl rounded-xl border" onClose={onClose}>
      <div className="flex items-center gap-3 border-b px-4">
        <Search size={16} className="text-muted" />
        <input
          role="combobox"
          aria-label="Search the estate"
          aria-expanded={choices.length > 0}
          aria-controls={id}
          aria-activedescendant={choices[active] && `${id}-${active}`}
          placeholder="Search components, owners, SDKs, tools, gates and sources"
          className="h-12 grow text-base outline-none"
          value={text}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setText(event.target.value);
            setActive(0);
          }}
        />
      </div>
      <ErrorState error={search.error} />
      <div
        id={id}
        role="listbox"
        aria-label="Matches"
        hidden={choices.length === 0}
        className="max-h-[60dvh] overflow-y-auto p-1.5"
      >
        {choices.map((choice, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the combobox takes the keys
          <div
            key={choice.to}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            className="flex h-9 cursor-pointer items-center gap-3 rounded-md px-2.5 aria-selected:bg-accent-soft"
            onMouseMove={() => setActive(index)}
            onClick={() => open(choice)}
          >
            <span className="w-20 shrink-0 text-xs text-muted capitalize">{choice.about}</span>
            <span className="truncate font-medium">{choice.title}</span>
            <span className="grow basis-0 truncate text-xs text-muted">{choice.detail}</span>
            {choice.era && <EraBadge era={choice.era} />}
          </div>
        ))}
      </div>
      {choices.length === 0 && (
        <p role="status" className="px-4 py-6 text-center text-muted">
          {search.isFetching ? 'Searching…' : `Nothing matches “${q}”.`}
        </p>
      )}
      <p className="border-t px-4 py-2 text-xs text-muted">↑ ↓ to choose · Enter to open · Esc to close</p>
    </Modal>
  );
}
