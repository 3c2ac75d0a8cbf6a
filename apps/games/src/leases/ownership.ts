import type { Kysely } from 'kysely';
import type { GamesTables } from '../storage/schema';
import { sharesOf } from './shares';

/** Whoever runs the boxes of the shares that this replica owns. */
export interface ShareHolder {
  /** The shares in hand. */
  readonly shares: ReadonlySet<string>;
  gain(shares: string[]): Promise<void>;
  /** Stops running these, and resolves once all that they had is saved. */
  giveUp(shares: string[]): Promise<void>;
  /** Everything has gone to other replicas. Nothing may be sent or saved. */
  evict(): Promise<void>;
}

/** Decides which boxes this process runs. */
export interface Ownership {
  /** Whether its shares are surely still its own. If not, it must be silent. */
  readonly isValid: boolean;
  /** Throws, inside a transaction, if they are not; and keeps them its own until that commits. */
  guard(this: void, transaction: Kysely<GamesTables>): Promise<void>;
  /** Takes shares of these games. Call it again when the games change. */
  start(holder: ShareHolder, games: string[]): Promise<void>;
  stop(holder: ShareHolder): Promise<void>;
}

/** For the only game service there is. */
export function soleOwnership(): Ownership {
  return {
    isValid: true,
    guard: () => Promise.resolve(),
    start: (holder, games) => holder.gain(games.flatMap(sharesOf).filter((share) => !holder.shares.has(share))),
    stop: (holder) => holder.giveUp([...holder.shares]),
  };
}
