import type { ReactNode } from 'react';

/** Says that more pages follow, to someone who does not find their name on this one. */
export function TurnDots({ turn, pages }: { turn: number; pages: number }): ReactNode {
  if (pages < 2) return null;
  return (
    <span className="contest-tv-turns" aria-hidden>
      {Array.from({ length: pages }, (_, page) => (
        <i key={page} data-is-shown={page === turn} />
      ))}
    </span>
  );
}
