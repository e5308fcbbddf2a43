import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './Button.tsx';

interface PagerProps {
  /** Counted from 1. */
  page: number;
  pageSize: number;
  total: number;
  onPage: (page: number) => void;
  /** Gives the count even where all fits on one page. */
  always?: boolean;
}

export function Pager({ page, pageSize, total, onPage, always }: PagerProps): ReactNode {
  if (total <= pageSize && !always) return null;
  const [first, last, all] = [(page - 1) * pageSize + 1, Math.min(page * pageSize, total), total].map((count) =>
    count.toLocaleString('en-US'),
  );
  return (
    <div className="flex items-center justify-end gap-2 border-t px-4 py-2 text-xs text-muted">
      <span aria-live="polite" className="mr-1 tabular-nums">
        {first}–{last} of {all}
      </span>
      <Button
        small
        icon={ChevronLeft}
        aria-label="Previous page"
        disabled={page <= 1}
        onClick={() => onPage(page - 1)}
      />
      <Button
        small
        icon={ChevronRight}
        aria-label="Next page"
        disabled={page * pageSize >= total}
        onClick={() => onPage(page + 1)}
      />
    </div>
  );
}
