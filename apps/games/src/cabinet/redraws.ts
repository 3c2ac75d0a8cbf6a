/** With more seats than this, drawing them all for each one's input would cost the square of their number. */
const CROWD = 8;
const CROWD_REDRAW_MS = 50;

/**
 * Says when all of a cabinet's seats are drawn. In a crowd, an input is answered at once on its own box, and reaches
 * the others with all that has happened in the next few milliseconds. What a timer does reaches every box at once, and
 * the stage with the next drawing, so that no box waits for the stage's sake.
 */
export class Redraws {
  /** When it must be drawn again, for what has been left out. */
  dueAt = Infinity;
  private drawnAt = -Infinity;

  constructor(private readonly seats: number) {}

  private get isCrowd(): boolean {
    return this.seats > CROWD;
  }

  /** Whether to draw all the seats now. If not, that falls due. */
  isForAll(now: number, cause: 'urgent' | 'one-seat' | 'other'): boolean {
    const isRested = cause === 'other' && now >= this.drawnAt + CROWD_REDRAW_MS;
    if (!this.isCrowd || cause === 'urgent' || isRested || now >= this.dueAt) {
      [this.drawnAt, this.dueAt] = [now, this.isCrowd && cause === 'urgent' ? now + CROWD_REDRAW_MS : Infinity];
      return true;
    }
    this.dueAt = Math.min(this.dueAt, (cause === 'other' ? this.drawnAt : now) + CROWD_REDRAW_MS);
    return false;
  }
}
