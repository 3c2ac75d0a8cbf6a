import { Catalogue } from '@arcade/engine';
import { coversSite } from '@arcade/protocol';
import type { Principal } from '@arcade/protocol/http/keys';
import { problem } from '@arcade/protocol/http/problem';
import { Database, Log, Registry, Repeating } from '@arcade/service';
import { isElsewhere } from '@arcade/service/access/reach';
import { Refusal } from '@arcade/service/http/refusal';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { RoomEdit } from './room-edit';
import { seatingsOf } from './room-seatings';
import { readRooms, type StoredRoom } from './stored-rooms';

const POLL_MS = 2000;

const noSuchRoom = (id: string): Refusal =>
  new Refusal(404, `There is no room "${id}"; it may have ended.`, problem('room.unknown'));

/** The rooms in memory, and the one way to change one. */
@Injectable()
export class RoomStore implements OnModuleInit, OnModuleDestroy {
  private rooms = new Map<string, StoredRoom>();
  /** When something last happened in each, by `performance.now()`. After a start, each has its whole time again. */
  private readonly activeAt = new Map<string, number>();
  private readonly listeners: ((id: string) => void)[] = [];
  private readonly polling: Repeating;

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly catalogue: Catalogue,
    log: Log,
  ) {
    this.polling = new Repeating('Reading the rooms', POLL_MS, log, () => this.load());
    // Renaming a site and erasing a player change rooms too.
    registry.onChange(() => this.rooms.size > 0 && void this.polling.run());
  }

  onModuleInit(): Promise<void> {
    return this.load();
  }

  onModuleDestroy(): Promise<void> {
    return this.polling.stop();
  }

  all(): StoredRoom[] {
    return [...this.rooms.values()];
  }

  find(id: string): StoredRoom | undefined {
    return this.rooms.get(id);
  }

  /** @param by To a key that is kept to some sites, a room with a box of another does not exist. */
  get(id: string, by?: Principal): StoredRoom {
    const room = this.rooms.get(id);
    if (!room || (by && !this.isHostedBy(by, room))) throw noSuchRoom(id);
    return room;
  }

  isHostedBy(by: Principal, { id, site }: StoredRoom): boolean {
    return (
      coversSite(by, site) &&
      !seatingsOf(this.registry, id).members.some(({ box }) => isElsewhere(this.registry, by, box))
    );
  }

  /** Calls back with the id of a room that has been changed or has ended. */
  onChange(listener: (id: string) => void): void {
    this.listeners.push(listener);
  }

  touch(id: string): void {
    if (this.rooms.has(id)) this.activeAt.set(id, performance.now());
  }

  idleMs(id: string, now: number): number {
    return now - (this.activeAt.get(id) ?? now);
  }

  /** All or nothing, with the registry. @param room A room's id, or a new room. */
  async change<Result>(
    room: string | StoredRoom,
    by: Principal | undefined,
    work: (edit: RoomEdit) => Result | Promise<Result>,
  ): Promise<Result> {
    const id = typeof room === 'string' ? room : room.id;
    const result = await this.registry.change(async (edit) => {
      const stored =
        typeof room === 'string' ? (await readRooms(edit.transaction())).find((each) => each.id === id) : room;
      if (!stored || (by && !this.isHostedBy(by, stored))) throw noSuchRoom(id);
      return work(new RoomEdit(stored, edit, this.registry, this.catalogue));
    });
    await this.polling.run();
    this.touch(id);
    for (const listener of this.listeners) listener(id);
    return result;
  }

  private async load(): Promise<void> {
    this.rooms = new Map((await readRooms(this.database.reader())).map((room) => [room.id, room]));
    for (const id of this.activeAt.keys()) if (!this.rooms.has(id)) this.activeAt.delete(id);
    for (const id of this.rooms.keys()) if (!this.activeAt.has(id)) this.touch(id);
  }
}
