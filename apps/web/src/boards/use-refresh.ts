import { useEffect, useEffectEvent, useRef } from 'react';

const AT_MOST_EVERY_MS = 1000;
/** Midnight sends no message, and a connection can die unnoticed. */
const AT_LEAST_EVERY_MS = 30_000;

/** Calls `refresh` now and then, and soon after the returned function: a busy fleet must not set the pace of requests. */
export function useRefresh(refresh: () => void): () => void {
  const isWanted = useRef(false);
  const run = useEffectEvent(refresh);

  useEffect(() => {
    const seldom = setInterval(() => (isWanted.current = true), AT_LEAST_EVERY_MS);
    const often = setInterval(() => {
      if (!isWanted.current) return;
      isWanted.current = false;
      run();
    }, AT_MOST_EVERY_MS);
    return () => [seldom, often].forEach(clearInterval);
  }, []);

  return () => void (isWanted.current = true);
}
