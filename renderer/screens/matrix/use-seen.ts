import { useState } from 'react';

/**
 * The revision that a form was opened on, so that a save over someone else's edit is refused.
 * Once that refusal has been shown, saving again is a choice, and is made against the newest.
 */
export function useSeen<Revision>(newest: Revision, mutation: { error: { message: string } | null }): Revision {
  const [opened] = useState(newest);
  const [wasRefused, setRefused] = useState(false);
  if (!wasRefused && mutation.error?.message.includes('while you were editing')) setRefused(true);
  return wasRefused ? newest : opened;
}
