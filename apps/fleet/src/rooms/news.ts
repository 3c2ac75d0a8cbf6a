import type { RoomFeed } from '@arcade/protocol/http/rooms';
import { Bus, Log, Registry, Repeating, roomTopic } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { MatchReports } from './reports';
import { roomOf } from './room-seatings';
import { RoomStore } from './room-store';
import { RoomViews } from './views';

/** What happens in this time goes out together, and after the boxes have had their messages. */
const GATHER_MS = 25;
/** The bus may lose any message. */
const REPEAT_EVERY_MS = 2000;

/** Publishes each room as it changes, for the gateway to pass on to stages and hosts. */
@Injectable()
export class RoomNews implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly due = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private repeating: Repeating | undefined;

  constructor(
    private readonly store: RoomStore,
    private readonly views: RoomViews,
    private readonly reports: MatchReports,
    private readonly registry: Registry,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const tellOfBox = (box: string): void => this.tell(roomOf(this.registry.temporarySeatingOf(box)));
    this.store.onChange((id) => this.tell(id));
    this.reports.onReport((id) => this.tell(id));
    this.registry.onChange((boxes) => boxes.forEach(tellOfBox));
    this.bus.on('arcade/events/presence', ({ box }) => tellOfBox(box));
    this.bus.on('arcade/internal/room-wanted', ({ id }) => this.tell(id));
    this.repeating = new Repeating('Publishing rooms', REPEAT_EVERY_MS, this.log, () => {
      for (const { id } of this.store.all()) this.tell(id);
    });
  }

  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.timer);
    await this.repeating?.stop();
  }

  private tell(id: string | undefined): void {
    if (!id) return;
    if (this.due.size === 0) this.timer = setTimeout(() => this.publish(), GATHER_MS).unref();
    this.due.add(id);
  }

  private publish(): void {
    for (const id of this.due) {
      this.due.delete(id);
      const room = this.store.find(id);
      const news: RoomFeed = room ? { type: 'room', room: this.views.of(room) } : { type: 'ended' };
      this.bus.publish(roomTopic(id), JSON.stringify(news));
    }
  }
}
