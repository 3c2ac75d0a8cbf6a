// A room is two seatings: its lobby, and its latest match. Whoever is not in the match waits in the lobby.
import { randomToken, type Registry, type Seating, type SeatingSeat } from '@arcade/service';

const ROOM_ID = /^room_[0-9a-f]+/;

/** Anyone who has it may watch the room, so it cannot be guessed. It is the id of the lobby too. */
export const newRoomId = (): string => `room_${randomToken(8)}`;

export const matchSeatingId = (room: string, matchId: string): string => `${room}_${matchId}`;

/** The id of the room whose seating this is, if it is a room's. */
export const roomOf = (seating: Seating | undefined): string | undefined => ROOM_ID.exec(seating?.id ?? '')?.[0];

export interface RoomSeatings {
  /** None while it is empty. */
  lobby?: Seating;
  match?: Seating;
  /** Those of both that have not left, the match's first. */
  members: SeatingSeat[];
}

export const staying = (seating: Seating | undefined): SeatingSeat[] =>
  seating?.seats.filter(({ state }) => state !== 'left') ?? [];

export function seatingsOf(registry: Registry, room: string): RoomSeatings {
  const lobby = registry.seating(room);
  const match = registry.temporarySeatings().find((seating) => seating.matchId && roomOf(seating) === room);
  return { lobby, match, members: [...staying(match), ...staying(lobby)] };
}
