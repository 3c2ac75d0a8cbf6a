import type { ReactNode } from 'react';

/** Says that more pages follow, to someone who does not find their name on this one. */
export function TurnCount({ turn, pages }: { turn: number; pages: number }): ReactNode {
  return pages > 1 && <small className="contest-tv-turn">{`${turn + 1}/${pages}`}</small>;
}
