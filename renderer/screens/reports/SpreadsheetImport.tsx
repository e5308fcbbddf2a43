import type { ReactNode } from 'react';

export function SpreadsheetImport(): ReactNode {
  return null;
}
