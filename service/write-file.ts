import writeFileAtomic from 'write-file-atomic';
import { fileCause, UserError } from '../model/errors.ts';

/** A write that fails leaves no half-written file, and does not damage the one it would replace. */
export async function writeWholeFile(file: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(
      file,
      typeof content === 'string' ? content : Buffer.from(content.buffer, content.byteOffset, content.byteLength),
    );
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${fileCause(error).replace('it does not', 'its folder does not')}.`);
  }
}
