import type { PlayerInput } from '@arcade/engine';

/** A press, a release or a sensor's reading, on its way from the link to the match. Times are the server's. */
export interface BoxInput {
  action: Exclude<PlayerInput<number>, { type: 'move' }>;
  /** The time that its player was seeing. It is never after `heardAt`, nor before the box's last input. */
  madeAt: number;
  heardAt: number;
}
