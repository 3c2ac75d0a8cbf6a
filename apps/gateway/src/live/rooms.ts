import type { RoomFeed } from '@arcade/protocol/http/rooms';
import { Bus, roomTopic, textOf } from '@arcade/service';
import { Injectable } from '@nestjs/common';
import { Sockets, type Visit } from '../sockets';
import { Audience } from './audience';
import { FEED_OPTIONS, onGreeting } from './greeting';

/** A room that has ended is no longer published unasked, and the news of that may be lost. */
const ASK_EVERY_MS = 10_000;

/** Each room's news, for anyone who has its id: its stage, and its host's page. */
@Injectable()
export class RoomFeeds {
  private readonly audiences = new Map<string, Audience<RoomFeed>>();

  constructor(
    sockets: Sockets,
    private readonly bus: Bus,
  ) {
    sockets.route(/^\/live\/rooms\/(\w{1,64})$/, FEED_OPTIONS, (visit) =>
      onGreeting(visit, () => void this.admit(visit)),
    );
  }

  private async admit({ socket, params: [id = ''] }: Visit): Promise<void> {
    const { bus, audiences } = this;
    const ask = (): void => bus.send('arcade/internal/room-wanted', { id });
    const audience: Audience<RoomFeed> =
      audiences.get(id) ??
      new Audience(
        (tell) => {
          const asking = setInterval(ask, ASK_EVERY_MS).unref();
          audiences.set(id, audience);
          return [
            bus.subscribe(roomTopic(id), (_topic, payload) => tell(JSON.parse(textOf(payload)) as RoomFeed)),
            { end: () => clearInterval(asking) },
            { end: () => audiences.delete(id) },
          ];
        },
        () => bus.dropped++,
      );
    await audience.admit(socket);
    ask();
  }
}
