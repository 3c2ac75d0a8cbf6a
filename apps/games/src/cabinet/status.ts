import type { Down } from '@arcade/protocol';
import type { Cabinet } from './cabinet';

/** How a seat's match stands, for a box that can say more than its displays do. `forfeitAt` is the server's time. */
export type Status = Omit<Down['status'], 'forfeitInMs'> & { forfeitAt?: number };

export function statusOf({ mode, seats, isInPlay, setup }: Cabinet, index: number): Status {
  const match = isInPlay ? 'playing' : mode.is === 'storing' || mode.is === 'closing' ? 'over' : 'none';
  const { game, isLobby, isHeld, matchId } = setup.seating;
  const isCalling = (isHeld && !seats[index]?.isReady) || undefined;
  if (isLobby ?? matchId) return { match, hostedGame: game ?? undefined, inLobby: isLobby, isCalling };
  const other = seats.length === 2 && !setup.isGroup ? seats[1 - index] : undefined;
  if (!other) return { match, other: seats.length === 1 && seats[0]?.setup.isWanted ? 'waiting' : undefined };
  if (other.presence) return { match, other: other.isAttending ? 'here' : 'busy' };
  return { match, other: 'away', forfeitAt: isInPlay ? other.goneAt : undefined };
}
