import type { DeprecationItem } from '../../model/deprecation.ts';
import type { Component } from '../../model/estate.ts';
import type { Finding } from '../../model/gate.ts';
import { freshDays, isFresh } from '../../model/time.ts';
import type { Evidence, Instant } from '../../model/vocabulary.ts';
import { counted, listed } from '../../model/wording.ts';
import { isReliedOn } from '../in-use.ts';
import { found, untested } from './findings.ts';

const noneFound = found('pass', 'No deprecated feature was found.', []);

/** Speaks only for what was found: put it beside a finding on what was examined. */
export function ownership(items: readonly DeprecationItem[]): Finding {
  if (items.length === 0) return noneFound;
  const titles = (some: readonly DeprecationItem[]): string => listed(some.map(({ title }) => title));
  const unowned = items.filter(({ owner }) => !owner);
  if (unowned.length > 0) {
    return found(
      'fail',
      `Nobody owns: ${titles(unowned)}.`,
      unowned.flatMap(firstUse),
      'Assign an owner in Deprecations.',
    );
  }
  const overdue = items.filter((item) => item.overdue);
  if (overdue.length > 0) {
    return found('warn', `Overdue: ${titles(overdue)}.`, items.flatMap(firstUse), 'Replace it, or agree a due date.');
  }
  const owned = listed(items.map(({ title, owner }) => `${title} (${owner})`));
  return found('pass', `Each has an owner and a replacement: ${owned}.`, items.flatMap(firstUse));
}

function firstUse({ uses }: DeprecationItem): Evidence[] {
  const use = uses.find(isReliedOn);
  return use ? [use.evidence] : [];
}

const unread = untested('Its source has not been read.', 'Scan its repository, or attest what it uses.');
const staleSource = untested(`Its source was last read more than ${freshDays} days ago.`, 'Scan its repository again.');

export function sourceCoverage({ sourceRead }: Component, now: Instant): Finding {
  if (!sourceRead) return unread;
  const { at, gaps } = sourceRead;
  if (!isFresh(at, now)) return staleSource;
  if (gaps.length === 0)
    return found('pass', 'Its source was read.', [{ basis: 'predicted', at, summary: 'Scan of its source' }]);
  const evidence = gaps.map(({ file, reason }): Evidence => ({ basis: 'predicted', at, summary: reason, file }));
  const detail = `${counted(gaps.length, 'part')} of its source could not be read.`;
  return untested(detail, 'Mend what could not be read and scan again, or attest what it uses.', evidence);
}
