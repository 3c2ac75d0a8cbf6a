/** With more seats than this, drawing them all for each one's input would cost the square of their number. */
const CROWD = 8;
const CROWD_REDRAW_MS = 50;

/**
 * Says when all of a cabinet's seats are drawn. In a crowd, an input is answered at once on its own box, and reaches
 * the others with all that has happened in the next few milliseconds. What a timer does reaches everyone at once.
 */
export class Redraws {
  /** When some seats must be drawn that have been left out. */
  dueAt = Infinity;
  private drawnAt = -Infinity;

  constructor(private readonly seats: number) {}

  /** Whether to draw all the seats now. If not, that falls due. */
  isForAll(now: number, cause: 'urgent' | 'one-seat' | 'other'): boolean {
    const isRested = cause === 'other' && now >= this.drawnAt + CROWD_REDRAW_MS;
    if (this.seats <= CROWD || cause === 'urgent' || isRested || now >= this.dueAt) {
      [this.drawnAt, this.dueAt] = [now, Infinity];
      return true;
    }
    this.dueAt = Math.min(this.dueAt, (cause === 'other' ? this.drawnAt : now) + CROWD_REDRAW_MS);
    return false;
  }
}
