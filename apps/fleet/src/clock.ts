// Fleet keeps time by `performance.now()`, since the wall clock may be set at any moment: a Raspberry Pi has no
// battery. The wall clock only gives the dates that are shown or stored.

/** Two readings of both clocks never agree exactly. Past this, the wall clock has been set. */
const STEP_MS = 1000;

let offsetMs = -Infinity;

/** What the wall clock shows at a time of `performance.now()`. The answer changes only when that clock is set. */
export function dateAt(time: number): number {
  const latestMs = Date.now() - performance.now();
  if (Math.abs(latestMs - offsetMs) > STEP_MS) offsetMs = latestMs;
  return Math.round(time + offsetMs);
}
