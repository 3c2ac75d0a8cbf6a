import { constants, setPriority } from 'node:os';

/** Has the calling worker thread give way to play when the cores are busy. Only Linux gives threads priorities of their own. */
export function giveWayToPlay(): void {
  try {
    if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The whole process has been put lower than that already.
  }
}
