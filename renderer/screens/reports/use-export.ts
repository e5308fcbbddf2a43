import { useMutation } from '@tanstack/react-query';
import { type ReportChoice, type ReportFormat, reportFileName } from '../../../model/report.ts';
import { dayOf } from '../../../model/time.ts';
import { api } from '../../api/client.ts';
import { useAppState } from '../../api/use-app-state.ts';
import { type JobView, useJob } from '../../api/use-job.ts';
import { notify } from '../../ui/index.ts';

export type Order = ReportChoice & { format: ReportFormat };

/** The desktop app asks where to save, and a browser gets a download. */
export function useExport(): { job: JobView; start(order: Order): void; error: unknown; busy: boolean } {
  const desktop = useAppState()?.desktop;
  const saving = useJob('export-save', api.reports.save.mutate);
  const making = useJob('export-download', api.reports.download.mutate);

  async function save({ format, ...choice }: Order): Promise<void> {
    const defaultPath = reportFileName(format, choice.asOf || dayOf(new Date().toISOString()));
    const path = await api.app.choose.mutate({ kind: 'save', title: 'Export', defaultPath });
    if (path && (await saving.start({ ...choice, path }))) notify(`Saved ${path}`);
  }

  async function download(order: Order): Promise<void> {
    const made = await making.start(order);
    if (!made) return;
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    for (let offset = 0; offset < made.bytes; offset += pieces.at(-1)?.length ?? 0) {
      const piece = atob(await api.reports.piece.mutate({ id: made.id, offset }));
      pieces.push(Uint8Array.from({ length: piece.length }, (_, at) => piece.charCodeAt(at)));
    }
    const href = URL.createObjectURL(new Blob(pieces));
    Object.assign(document.createElement('a'), { href, download: made.file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    notify(`Exported ${made.file}`);
  }

  const { mutate, error, isPending } = useMutation({ mutationFn: desktop ? save : download });
  const job = desktop ? saving : making;
  return { job, start: mutate, error, busy: isPending || job.running };
}
