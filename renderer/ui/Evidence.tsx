import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Evidence } from '../../model/vocabulary.ts';
import { BasisBadge } from './Badge.tsx';
import { Button } from './Button.tsx';
import { ExternalLink } from './Links.tsx';
import { When } from './Text.tsx';

export function FileAndLine({ file, line }: { file: string; line?: number | null }): ReactNode {
  return <code className="wrap-anywhere">{line ? `${file}:${line}` : file}</code>;
}

export function EvidenceLink({
  observation,
  children = 'View evidence',
}: {
  observation: number;
  children?: ReactNode;
}): ReactNode {
  return (
    <Link to={`/evidence/${observation}`} className="link whitespace-nowrap">
      {children}
    </Link>
  );
}

const firstShown = 6;

/** Why a claim is made: its basis and date, and the way to the file or the wire exchange. */
export function EvidenceList({
  evidence,
  empty = 'No evidence yet.',
}: {
  evidence: readonly Evidence[];
  empty?: string;
}): ReactNode {
  const [shown, setShown] = useState(firstShown);
  if (evidence.length === 0) return <p className="text-muted">{empty}</p>;
  return (
    <ul className="flex flex-col gap-2.5">
      {evidence.slice(0, shown).map(({ basis, summary, at, source, file, line, observation, link }, index) => (
        <li key={index} className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-start justify-items-start gap-x-2">
          <BasisBadge basis={basis} />
          <div>
            <div className="wrap-anywhere">{summary}</div>
            <div className="flex flex-wrap gap-x-3 text-xs leading-5 text-muted">
              <When at={at} />
              {source && <span className="wrap-anywhere">{source}</span>}
              {file && (
                <span>
                  <FileAndLine file={file} line={line} />
                </span>
              )}
              {observation !== undefined && <EvidenceLink observation={observation} />}
              {link && <ExternalLink href={link} />}
            </div>
          </div>
        </li>
      ))}
      {evidence.length > shown && (
        <li>
          <Button small onClick={() => setShown(shown + 50)}>
            Show more ({evidence.length - shown} left)
          </Button>
        </li>
      )}
    </ul>
  );
}
