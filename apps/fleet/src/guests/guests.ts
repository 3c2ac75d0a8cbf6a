import { GUEST_PREFIX, RETURN_WITHIN_MS } from '@arcade/protocol';
import type { Guest, GuestPatch, Invite, NewGuest } from '@arcade/protocol/http/boxes';
import { type Box, Log, newBox, randomToken, Registry, Repeating, Secrets, Settings } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Boxes } from '../boxes/boxes';
import { isGuest, noSecondSeat, patched, seatedAt } from '../boxes/editing';
import { takesOpponent } from '../boxes/fit';
import { Presence, UNLISTED_MS } from '../presence/presence';
import { Refusal } from '../refusal';
import { fleetSettings } from '../settings';
import { hostOfInvite, signInvite } from './invites';

const SWEEP_MS = 1000;
const INVITE_MS = 24 * 3_600_000;
/** By now no match waits for a guest, so its seat, and its place when all are taken, can go to another. */
const GONE_MS = RETURN_WITHIN_MS + UNLISTED_MS;

/** Visitors' browser boxes, and the second seats that they are invited to. */
@Injectable()
export class Guests implements OnApplicationBootstrap, OnModuleDestroy {
  readonly enabled: boolean;
  private readonly most: number;
  private readonly idleMs: number;
  private sweeping: Repeating | undefined;

  constructor(
    private readonly boxes: Boxes,
    private readonly registry: Registry,
    private readonly presence: Presence,
    private readonly secrets: Secrets,
    private readonly log: Log,
    settings: Settings,
  ) {
    const { guests, maxGuests, guestIdleSeconds } = settings.read(fleetSettings);
    this.enabled = guests;
    this.most = maxGuests;
    this.idleMs = guestIdleSeconds * 1000;
  }

  async onApplicationBootstrap(): Promise<void> {
    this.sweeping = new Repeating('Clearing away guests', SWEEP_MS, this.log, () => this.sweep(Date.now()));
    await this.sweeping.run();
  }

  async onModuleDestroy(): Promise<void> {
    await this.sweeping?.stop();
  }

  async add({ invite, ...wishes }: NewGuest): Promise<Guest> {
    this.checkEnabled();
    const id = GUEST_PREFIX + randomToken(5);
    await this.registry.change((edit) => {
      const now = Date.now();
      const host = invite === undefined ? undefined : this.hostWithFreeSeat(invite, now);
      const leaving = this.toMakeRoom(now, host);
      this.boxes.removeAll(edit, leaving);
      const { game, options } = host ?? wishes;
      const guest = newBox({ id, name: 'Visitor', source: 'browser', expiresAt: now + this.idleMs });
      edit.put(this.changed(guest, { ...wishes, game: game ?? null, options }));
      if (host) edit.put({ ...host, opponent: id });
    });
    return this.view(id);
  }

  async patch(id: string, patch: GuestPatch): Promise<Guest> {
    await this.registry.change((edit) => {
      const host = seatedAt(this.registry, id);
      const leaves = patch.opponent === null || (patch.game !== undefined && patch.game !== host?.game);
      if (leaves) this.boxes.unseat(edit, id);
      edit.put({ ...this.changed(this.boxes.get(id), patch), expiresAt: Date.now() + this.idleMs });
    });
    return this.view(id);
  }

  view(id: string): Guest {
    const guest = this.boxes.get(id);
    const host = seatedAt(this.registry, id);
    const { game, options } = host ?? guest;
    return {
      id,
      token: this.secrets.tokenOf(guest),
      expiresAt: new Date(guest.expiresAt ?? 0).toISOString(),
      game: game ?? '',
      options,
      player: guest.player,
      watchKey: this.secrets.watchKeyOf(guest),
      opponent: guest.opponent,
      host: host?.id ?? null,
    };
  }

  invite(id: string): Invite {
    this.checkEnabled();
    const box = this.boxes.get(id);
    this.checkCanHost(box);
    const expiresAt = Date.now() + INVITE_MS;
    return {
      invite: signInvite(box, expiresAt, this.secrets),
      watchKey: this.secrets.watchKeyOf(box),
      expiresAt: new Date(expiresAt).toISOString(),
    };
  }

  /** Keeps connected guests from expiring, frees the seats of those that have gone, and deletes the expired. */
  async sweep(now: number): Promise<void> {
    const awayMs = (guest: Box): number => this.presence.awayMs(guest, now);
    const leftMs = ({ expiresAt }: Box): number => (expiresAt ?? 0) - now;
    const due = (): Record<'staying' | 'unseated' | 'expired', Box[]> => {
      const guests = this.all();
      return {
        staying: guests.filter((guest) => this.presence.of(guest.id).online && leftMs(guest) < this.idleMs / 2),
        unseated: guests.filter((guest) => awayMs(guest) > GONE_MS && seatedAt(this.registry, guest.id)),
        expired: guests.filter((guest) => !this.enabled || (leftMs(guest) <= 0 && awayMs(guest) >= this.idleMs)),
      };
    };
    if (Object.values(due()).flat().length === 0) return;

    await this.registry.change((edit) => {
      const { staying, unseated, expired } = due();
      for (const guest of staying) edit.put({ ...guest, expiresAt: now + this.idleMs });
      for (const { id } of unseated) this.boxes.unseat(edit, id);
      this.boxes.removeAll(
        edit,
        expired.map(({ id }) => id),
      );
    });
  }

  private all(): Box[] {
    return this.registry.all().filter(({ id }) => isGuest(id));
  }

  /** A guest always has a game, by default the first. Naming one starts its options afresh. */
  private changed(guest: Box, patch: GuestPatch): Box {
    if (patch.game === undefined) return patched(guest, patch, this.boxes);
    return patched(
      { ...guest, options: {} },
      { ...patch, game: patch.game ?? this.boxes.catalogue.ids[0] },
      this.boxes,
    );
  }

  private toMakeRoom(now: number, host: Box | undefined): string[] {
    const guests = this.all();
    if (guests.length < this.most) return [];
    const gone = guests.find((guest) => guest.id !== host?.id && this.presence.awayMs(guest, now) > GONE_MS);
    if (gone) return [gone.id];
    throw new Refusal(429, `All ${this.most} boxes for visitors are in use. Try again in a few minutes.`);
  }

  private hostWithFreeSeat(invite: string, now: number): Box {
    const host = hostOfInvite(invite, now, this.registry, this.secrets);
    this.checkCanHost(host);
    if (!host.opponent) return host;
    throw new Refusal(409, 'Someone has already taken this seat. It comes free soon after they leave.');
  }

  private checkCanHost(box: Box): void {
    if (!takesOpponent(box, this.boxes.catalogue)) throw noSecondSeat(box, this.boxes.catalogue);
    const partner = seatedAt(this.registry, box.id)?.id ?? (box.opponent && !isGuest(box.opponent) && box.opponent);
    if (partner) throw new Refusal(409, `Box "${box.id}" has no free seat: it plays "${partner}". Part them first.`);
  }

  private checkEnabled(): void {
    if (!this.enabled) throw new Refusal(403, 'Play in the browser is turned off here. --guests on turns it on.');
  }
}
