import type { ReportFormat } from '../../../model/report.ts';

export const formatChoices: Record<ReportFormat, { label: string; hint: string }> = {
  pdf: { label: 'Audit report', hint: 'To print and sign.' },
  html: { label: 'Audit report', hint: 'One file that opens offline.' },
  zip: { label: 'Evidence pack', hint: 'Report, tables, wire exchanges and checksums.' },
  md: { label: 'Status update', hint: 'With an owner chosen, their to-do list.' },
  xlsx: { label: 'Workbook', hint: 'A sheet for each table.' },
  csv: { label: 'Register', hint: 'Edit it, and import it again.' },
  json: { label: 'Whole result', hint: 'Under a versioned schema.' },
  'cdx.json': { label: 'CycloneDX', hint: 'SDKs, services and dependencies.' },
  sarif: { label: 'SARIF', hint: 'File and line, for code review.' },
  xml: { label: 'JUnit', hint: 'Gates and pairings, for pipelines.' },
};
