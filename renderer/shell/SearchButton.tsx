import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { SearchDialog } from './SearchDialog.tsx';

const shortcut = navigator.userAgent.includes('Mac') ? '⌘ K' : 'Ctrl K';

export function SearchButton(): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const typing = (event.target as Element).closest('input, textarea, select');
      const asked = event.ctrlKey || event.metaKey ? event.key === 'k' : event.key === '/' && !typing;
      // Leaving from under an open dialog would lose what is typed in it.
      if (!asked || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      <button
        type="button"
        className="flex h-8 shrink-0 items-center gap-2.5 rounded-md border border-nav-muted/25 px-2.5 hover:text-nav-ink"
        onClick={() => setOpen(true)}
      >
        <Search size={14} className="shrink-0" />
        <span className="max-lg:sr-only">Search</span>
        <kbd className="ml-auto font-sans text-xs max-lg:hidden">{shortcut}</kbd>
      </button>
      {open && <SearchDialog onClose={() => setOpen(false)} />}
    </>
  );
}
