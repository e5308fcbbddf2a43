import { CircleCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

let show: (notice: { message: string }) => void = () => {};

/** Confirms something that worked. A failure belongs beside what failed, where it stays. */
export function notify(message: string): void {
  show({ message });
}

export function Toast(): ReactNode {
  const [notice, setNotice] = useState<{ message: string } | null>(null);
  useEffect(() => {
    show = setNotice;
    const timer = notice ? setTimeout(() => setNotice(null), 4000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div aria-live="polite" className="pointer-events-none fixed right-6 bottom-6 z-50">
      {notice && (
        <div className="flex max-w-md items-center gap-2 rounded-lg bg-nav-raised px-4 py-2.5 text-nav-ink shadow-lg">
          <CircleCheck size={16} className="shrink-0" />
          {notice.message}
        </div>
      )}
    </div>
  );
}
