import { setPriority } from 'node:os';

/** A third of the usual share. With much less, results would wait for seconds on a busy machine. */
const NICENESS = 5;

/** Has the calling worker thread give way to play when the cores are busy. Only Linux gives threads priorities of their own. */
export function giveWayToPlay(): void {
  try {
    if (process.platform === 'linux') setPriority(NICENESS);
  } catch {
    // The whole process has been put lower than that already.
  }
}
