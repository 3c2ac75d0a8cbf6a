import { useEffect, useState } from 'react';

/** Which of so many pages has its turn, from 0. */
export function useTurn(pages: number, turnMs: number): number {
  const [turn, setTurn] = useState(0);
  const takesTurns = pages > 1;
  useEffect(() => {
    if (!takesTurns) return;
    const timer = setInterval(() => setTurn((last) => last + 1), turnMs);
    return () => clearInterval(timer);
  }, [takesTurns, turnMs]);
  return takesTurns ? turn % pages : 0;
}
