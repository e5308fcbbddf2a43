import { fileCause } from '../../model/errors.ts';
import type { Problem } from '../../model/scan.ts';
import { parseJsonc } from '../files/jsonc.ts';

export interface Document {
  text: string;
  data: unknown;
}

/** Reads each config once, and keeps what went wrong. A file that cannot be read is a gap, never the end of a scan. */
export class ConfigReader {
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  private readonly documents = new Map<string, Promise<Document | undefined>>();
  private parsed = 0;

  /** `text` gives undefined for a file that is not there. */
  constructor(private readonly text: (file: string) => Promise<string | undefined>) {}

  get covered(): Record<string, number> {
    return this.parsed > 0 ? { 'host configs': this.parsed } : {};
  }

  read(file: string): Promise<Document | undefined> {
    const document = this.documents.get(file) ?? this.load(file);
    this.documents.set(file, document);
    return document;
  }

  async data(file: string): Promise<unknown> {
    return (await this.read(file))?.data;
  }

  private async load(file: string): Promise<Document | undefined> {
    try {
      const text = await this.text(file);
      if (text === undefined) return undefined;
      const data = await parse(file, text);
      this.parsed++;
      return { text, data };
    } catch (error) {
      this.problems.push({ file, reason: fileCause(error) });
      return undefined;
    }
  }
}

/** Most scans meet only JSON, so the other parsers load when they are needed. */
async function parse(file: string, text: string): Promise<unknown> {
  if (/\.ya?ml$/.test(file)) return (await import('../files/yaml.ts')).parseYaml(text);
  if (file.endsWith('.toml')) return (await import('../files/toml.ts')).parseToml(text);
  if (!file.endsWith('.xml')) return parseJsonc(text);
  const [{ parseXml }, { fromJetBrainsXml }] = await Promise.all([
    import('../files/xml.ts'),
    import('./jetbrains-xml.ts'),
  ]);
  return fromJetBrainsXml(parseXml(text));
}
