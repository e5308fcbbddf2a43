import type { Feature, Role } from '../../model/vocabulary.ts';

/** A name by which code uses a feature. */
export interface Marker {
  feature: Feature;
  /** Null where clients and servers both use the name. */
  role: Role | null;
  /** Regular expressions, each for a whole name. Ripgrep gets them too, so they hold no look-around. */
  names: string[];
  /** What else the file must show: nothing, a mention of MCP, or the import of an SDK. */
  needs: 'nothing' | 'mention' | 'sdk';
  /** Whether it counts as a name in code, as a whole string, or as a key written either way. */
  form: 'name' | 'string' | 'key';
  /** What must, or must not, stand just before and after it. */
  before?: RegExp;
  after?: RegExp;
  notBefore?: RegExp;
  notAfter?: RegExp;
  /** The name of what it is a key or member of. */
  within?: RegExp;
  /** Text that the file must also hold. */
  beside?: RegExp;
  /** What ripgrep looks for instead, where the name alone is in too many files. */
  cue?: RegExp;
}

type Maker = (feature: Feature, role: Role | null, names: string, details?: Partial<Marker>) => Marker;

function maker(needs: Marker['needs']): Maker {
  return (feature, role, names, details) => ({
    feature,
    role,
    needs,
    form: 'name',
    names: names.split(' '),
    ...details,
  });
}

/** Names that nothing but MCP uses. */
export const unique = maker('nothing');
/** Names that are MCP's in a file about MCP. */
export const distinctive = maker('mention');
/** Everyday names, which count only beside an SDK. */
export const everyday = maker('sdk');

export const called = { after: /^\s*(?:\?\.)?\(/ };
export const calledOnSomething = { ...called, before: /(?:\.|->)\s*$/ };
/** A setting that is switched off is no use. */
export const switchedOn = {
  notAfter: /^["']?\s*(?:[:=(]|=>)\s*(?:Some\()?(?:undefined|null|nil|None|[fF]alse|void 0)\b/,
};

/** A key among the capabilities that a client or server declares. */
export const capability = {
  form: 'key',
  cue: /(?:sampling|roots|logging)["']?\]? ?(?::|=>?) ?(?:\{|\[|\.init|Some|[\w.& ]*Capabilit)/,
  within: /capabilit/i,
  after: /^["']?\]?\s*(?::|=>?)\s*(?:\{|\[|\.init|&?(?:new )?[\w.]*Capabilit|Some\()/,
} as const;
