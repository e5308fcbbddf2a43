/** Works out each answer once. */
export function remembered<Key, Answer>(answer: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new Map<Key, Answer>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, answer(key));
    return answers.get(key) as Answer;
  };
}

/** As `matchAll`, which copies its pattern at every call. The pattern must be global, and never match nothing. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) matches.push(found);
  return matches;
}

/** Finds a name where it is no member of something else. */
export function wholeName(name: string): RegExp {
  const escaped = name.replaceAll('$', '\\$');
  return new RegExp(`${escaped}(?<![\\w$.]${escaped})(?![\\w$])`, 'g');
}
