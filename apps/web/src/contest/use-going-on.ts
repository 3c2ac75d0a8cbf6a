import type { Contest } from '@arcade/protocol/http/contests';
import { useEffect } from 'react';
import { useLocation } from 'wouter';
import { type Entry, keepEntry } from './entries';
import { useFollowingKnockout } from './feed';
import { contestPath } from './paths';

/** Takes a qualifier's phone to the knockout as that starts. They have another number there, and the same name. */
export function useGoingOn(contest: Contest, entries: Entry[]): void {
  const [, navigate] = useLocation();
  const waiting = entries.filter(({ hasGoneOn }) => !hasGoneOn);
  const knockout = useFollowingKnockout(waiting.length > 0 ? contest : undefined);

  useEffect(() => {
    if (!knockout || knockout.state === 'planned') return;
    const qualified = knockout.standings.filter(({ player }) => waiting.some((entry) => entry.player === player));
    if (qualified.length === 0) return;
    for (const { entrant, player } of qualified)
      keepEntry({ ...waiting.find((entry) => entry.player === player), contest: knockout.id, entrant, player });
    for (const entry of waiting) keepEntry({ ...entry, hasGoneOn: true });
    navigate(contestPath(knockout.id));
  }, [knockout, waiting, navigate]);
}
