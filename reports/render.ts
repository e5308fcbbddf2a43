import type { ReportFormat } from '../model/report.ts';
import type { Work } from '../model/vocabulary.ts';
import { auditDocument } from './document/audit.ts';
import { statusDocument } from './document/status.ts';
import { registerSheet } from './register-sheet.ts';
import type { Report } from './report.ts';
import { sheetsOf } from './sheets.ts';

type Renderer = (report: Report, work: Work) => Promise<string | Uint8Array>;

/** Each format loads its libraries only when it is asked for. */
const renderers: Record<ReportFormat, Renderer> = {
  pdf: async (report, work) => (await import('./formats/pdf/pdf.ts')).pdfOf(auditDocument(report), work),
  html: async (report) => (await import('./formats/html.ts')).htmlOf(auditDocument(report)),
  md: async (report) => (await import('./formats/markdown.ts')).markdownOf(statusDocument(report)),
  csv: async (report) => (await import('./formats/csv.ts')).csvOf(registerSheet(report)),
  xlsx: async (report) => (await import('./formats/xlsx.ts')).xlsxOf(sheetsOf(report), report.result.asOf),
  json: async (report) => (await import('./formats/json.ts')).jsonOf(report),
  'cdx.json': async (report) => (await import('./formats/cyclonedx.ts')).cycloneDxOf(report),
  sarif: async (report) => (await import('./formats/sarif.ts')).sarifOf(report),
  xml: async (report) => (await import('./formats/junit.ts')).junitOf(report),
  zip: async (report, work) => (await import('./formats/pack.ts')).packOf(report, work),
};

export function render(format: ReportFormat, report: Report, work: Work): Promise<string | Uint8Array> {
  return renderers[format](report, work);
}
