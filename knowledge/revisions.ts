/** The day on which everything in this folder was last checked against its sources. */
export const knowledgeDate = '2027-01-02';

export const legacyRevisions = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'] as const;
export const lastLegacyRevision = '2025-11-25';
export const modernRevision = '2026-07-28';

export function isModernRevision(revision: string): boolean {
  return /^\d{4}-\d{2}-\d{2}$/.test(revision) && revision >= modernRevision;
}

export function specLink(page: string): string {
  return `https://modelcontextprotocol.io/specification/${modernRevision}/${page}`;
}
