import type { Show } from '@arcade/protocol';

const REMEMBERED = 4;
/** Going back may move a show, as when the ball meets the paddle a tick later. Within this, it is still the same one. */
const MOVED_WITHIN_MS = 300;

function hasSameSteps(a: Show, b: Show): boolean {
  if (a.repeat !== b.repeat || a.steps.length !== b.steps.length) return false;
  return a.steps.every((step, index) => step.every((value, field) => value === b.steps[index]?.[field]));
}

export const isSameShow = (a: Show | undefined, b: Show | undefined): boolean =>
  a && b ? a === b || (a.since === b.since && hasSameSteps(a, b)) : a === b;

/** The last shows that a box was given, so that none is played again when a match goes back and comes to it anew. */
export class PlayedShows {
  /** `since` is when the match now has the show begin. */
  private readonly recent: { show: Show; since: number; isUndone: boolean }[] = [];

  undoFrom(time: number): void {
    for (const played of this.recent) played.isUndone ||= played.since > time;
  }

  /** Gives the show as it was played, if it has been. Otherwise it counts as played from now on. */
  take(show: Show): Show | undefined {
    const played = this.recent.find(
      ({ show: earlier, since, isUndone }) =>
        Math.abs(since - show.since) <= (isUndone ? MOVED_WITHIN_MS : 0) && hasSameSteps(earlier, show),
    );
    if (played) {
      played.since = show.since;
      played.isUndone = false;
    } else if (this.recent.push({ show, since: show.since, isUndone: false }) > REMEMBERED) {
      this.recent.shift();
    }
    return played?.show;
  }
}
