import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { UserError } from '../../model/errors.ts';
import { invalid, nestingLimit } from './limits.ts';

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  removeNSPrefix: true,
  ignoreDeclaration: true,
  ignorePiTags: true,
  jPath: false,
  parseTagValue: false,
  maxNestedTags: nestingLimit,
});

/**
 * Every value is text. Attributes are `@name`, text beside them is `#text`, and a repeated element is a list, so read
 * elements with `listAt`. An empty file gives `undefined`.
 */
export function parseXml(text: string): unknown {
  if (!text.trim()) return undefined;
  const validity = XMLValidator.validate(text.trimStart());
  if (validity !== true) throw invalid('XML', validity.err.line);
  try {
    return parser.parse(text);
  } catch {
    throw new UserError(`its XML is nested more than ${nestingLimit} levels deep, or its entities cannot be expanded`);
  }
}
