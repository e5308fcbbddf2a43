import type { HopBlock } from '../model/recording.ts';
import type { Database } from './sqlite.ts';

const bytesKept = 256 * 2 ** 20;

export function addHopBlocks(db: Database, recording: number, blocks: readonly HopBlock[]): void {
  let end = db.prepare('SELECT coalesce(max(id), 0) FROM hop_blocks').pluck().get() as number;
  const add = db.prepare('INSERT INTO hop_blocks VALUES (?, ?, ?, ?, ?)');
  for (const { idBytes, records, parts } of blocks) {
    end += records.length + parts.length;
    add.run(end, recording, idBytes, Buffer.from(records.buffer, records.byteOffset, records.length), parts);
  }
  db.prepare('DELETE FROM hop_blocks WHERE id < ?').run(end - bytesKept);
}

export function blocksHolding(db: Database, traceId: string): (HopBlock & { endpoint: string })[] {
  return db
    .prepare<[Buffer], HopBlock & { endpoint: string }>(
      `SELECT id_bytes AS idBytes, records, parts, endpoint FROM hop_blocks JOIN recordings r ON r.id = recording
       WHERE NOT replaced AND instr(records, ?) LIMIT 200`,
    )
    .all(Buffer.from(traceId, 'hex'));
}
