import type { Room, RoomEntrance, RoomFeed } from '@arcade/protocol/http/rooms';
import { useState } from 'react';
import { useLive } from '../shell/live';
import { type ApiQuery, apiQuery } from '../shell/queries';

export interface RoomNews {
  room?: Room;
  /** By `performance.now()`: when its match time was `room.play.at`. */
  heardAt: number;
  hasEnded: boolean;
  isLive: boolean;
}

export function useRoomFeed(id: string): RoomNews {
  const [news, setNews] = useState<Omit<RoomNews, 'isLive'>>({ heardAt: 0, hasEnded: false });
  const status = useLive<RoomFeed>(news.hasEnded ? null : `/live/rooms/${encodeURIComponent(id)}`, (message) => {
    if (message.type === 'room') setNews({ room: message.room, heardAt: performance.now(), hasEnded: false });
    if (message.type === 'ended') setNews((last) => ({ ...last, hasEnded: true }));
  });
  return { ...news, isLive: status === 'live' };
}

/** Each wrong code counts against the whole network, so it is not asked for again unbidden. */
export const entranceQuery = (code: string): ApiQuery<RoomEntrance> => ({
  ...apiQuery<RoomEntrance>(`/api/room-codes/${encodeURIComponent(code)}`),
  refetchOnWindowFocus: false,
});

/** In two halves, which are easier to read out. */
export const spacedCode = (code: string): string => code.replace(/^..../, '$& ');
