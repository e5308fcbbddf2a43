import { type Document, parseAllDocuments } from 'yaml';
import { UserError } from '../../model/errors.ts';
import { invalid, tooDeep, withinNesting } from './limits.ts';
import { lineAt } from './text.ts';

const aliasLimit = 10_000;

export interface YamlOptions {
  /** Keeps every scalar as text, so that version 1.10 is not the number 1.1. */
  textOnly?: boolean;
}

/** The first document. An empty file gives `undefined`. */
export function parseYaml(text: string, options?: YamlOptions): unknown {
  return parseYamlDocuments(text, options)[0] ?? undefined;
}

export function parseYamlDocuments(text: string, { textOnly }: YamlOptions = {}): unknown[] {
  try {
    const documents = parseAllDocuments(text, {
      schema: textOnly ? 'failsafe' : 'core',
      merge: true,
      prettyErrors: false,
      logLevel: 'error',
      // The check for repeated keys takes quadratic time.
      uniqueKeys: false,
    });
    return documents.map((document) => withinNesting(dataOf(document, text)));
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

function dataOf(document: Document, text: string): unknown {
  const [first] = document.errors;
  if (first?.code === 'RESOURCE_EXHAUSTION') throw tooDeep();
  if (first) throw invalid('YAML', lineAt(text, first.pos[0]), first.code.toLowerCase().replaceAll('_', ' '));
  try {
    return document.toJS({ maxAliasCount: aliasLimit });
  } catch {
    throw new UserError(
      `its YAML aliases name no anchor, or expand more than ${aliasLimit.toLocaleString('en-US')} times`,
    );
  }
}
