import { secretHeader } from '../../model/shell.ts';

const storageKey = 'launch-secret';

/** Moves the launch secret out of the address bar, where it would be bookmarked or shared. */
export function adoptSecret(): boolean {
  const secret = new URLSearchParams(location.hash.slice(1)).get('secret');
  if (!secret) return false;
  localStorage.setItem(storageKey, secret);
  history.replaceState(history.state, '', location.pathname + location.search);
  return true;
}

export function secretHeaders(): Record<string, string> {
  return { [secretHeader]: localStorage.getItem(storageKey) ?? '' };
}
