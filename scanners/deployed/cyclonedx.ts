import { listAt, textAt, textsAt, valueAt } from '../files/values.ts';
import type { Bill, Part } from './bill.ts';

/** XML wraps each list in an element of the plural name, and has attributes where JSON has keys. */
function itemsAt(value: unknown, plural: string, singular: string): unknown[] {
  return Array.isArray(valueAt(value, plural)) ? listAt(value, plural) : listAt(value, plural, singular);
}

function fieldAt(value: unknown, name: string): string | undefined {
  return textAt(value, name) ?? textAt(value, `@${name}`);
}

export function readCycloneDx(bom: unknown): Bill {
  const parts: Part[] = [];
  const needs: Bill['needs'] = [];

  function add(component: unknown): Part {
    const [group, name = ''] = [textAt(component, 'group'), textAt(component, 'name')];
    const part = {
      ref: fieldAt(component, 'bom-ref') ?? `#${parts.length}`,
      name: group ? `${group}${group.startsWith('@') ? '/' : ':'}${name}` : name,
      version: textAt(component, 'version'),
      purl: textAt(component, 'purl'),
      isApplication: fieldAt(component, 'type') === 'application',
    };
    parts.push(part);
    for (const inner of itemsAt(component, 'components', 'component')) needs.push([part.ref, add(inner).ref]);
    return part;
  }

  const about = valueAt(bom, 'metadata', 'component');
  const subject = about === undefined ? undefined : add(about);
  for (const component of itemsAt(bom, 'components', 'component')) add(component);
  for (const dependency of itemsAt(bom, 'dependencies', 'dependency')) {
    const targets = [
      ...textsAt(dependency, 'dependsOn'),
      ...listAt(dependency, 'dependency').map((inner) => fieldAt(inner, 'ref')),
    ];
    for (const target of targets) needs.push([fieldAt(dependency, 'ref') ?? '', target ?? '']);
  }
  return { name: subject?.name, subject, parts, needs };
}
