import { modernRevision } from '../../knowledge/revisions.ts';
import { counted } from '../../model/wording.ts';

/** Rotation and copying cut a log's first line and its last. */
const strays = 2;
const mayBeRequest = /^\{|":|\bPOST\b/;
const eraMarks = /"(?:notifications\/)?initialized?"|(?:version|revision).{1,40}?"(\d{4}-\d\d-\d\d)"/gi;

/** Weighs what could not be read of a log, since any of it may be a legacy call. */
export class Unread {
  #lines = 0;
  #showsLegacy = false;
  #isCutOff = false;

  /** Without `text`, it is known to have been a request or a span. */
  add(text?: string): void {
    if (text !== undefined && !mayBeRequest.test(text)) return;
    this.#lines++;
    if (text === undefined || this.#showsLegacy) return;
    this.#showsLegacy = [...text.matchAll(eraMarks)].some(([, revision = '']) => revision < modernRevision);
  }

  /** A document is not in the order of time, so what follows the cut may be from any day. */
  cutOff(): void {
    this.#isCutOff = true;
  }

  /** Why the log's silence shows nothing, if so. */
  doubt(): string | undefined {
    if (this.#isCutOff) return 'it is cut off or damaged';
    if (this.#showsLegacy) return 'a line that could not be read looks like a legacy call';
    return this.#lines > strays ? `${counted(this.#lines, 'record')} in it could not be read` : undefined;
  }
}
