import type { MatchReport } from '@arcade/service';
import type { Entry } from '../storage/checkpoints';
import type { Position } from './live-match';
import type { Showing } from './view';

/** What a cabinet needs from outside. It has no clock, chance or I/O of its own. */
export interface Surroundings {
  newMatch(): { id: string; seed: number };
  /** The time of day, in milliseconds since 1970. */
  date(): number;
  /** When another match may begin, if that is limited. */
  mayPlayAt(): number;
  show(seat: number, showing: Showing, now: number): void;
  /** For a seating with a `matchId`, after its boxes have been shown the same. */
  report(report: MatchReport, now: number): void;
  /** A player has chosen this game from the box's menu. */
  chosen(this: void, game: string): void;
  /** For a result, the cabinet then waits to be told `stored`. */
  store(entry: Entry): void;
  /** There is something new for a checkpoint. */
  changed(): void;
  /** The answer comes as `move`, or as `fail`. */
  think(position: Position): void;
  failed(error: unknown): void;
  debug(this: void, message: string): void;
}
