import { readSpreadsheet } from '../../../scanners/spreadsheet/read-spreadsheet.ts';
import { asWorker } from '../../in-worker.ts';

await asWorker(({ bytes, sheet }: { bytes: Uint8Array; sheet?: number }) => readSpreadsheet(bytes, sheet));
