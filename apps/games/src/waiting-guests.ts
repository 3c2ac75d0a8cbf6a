import type { Catalogue } from '@arcade/engine';
import type { Registry } from '@arcade/service';
import type { Cabinet } from './cabinet/cabinet';
import { type CabinetSetup, canGoOn, keyOf, setupOf } from './cabinet/setup';
import type { SavedMatch } from './storage/checkpoint-format';

/** At a real box, whoever has not touched it for this long has walked away. A browser that is left goes offline. */
const WALKED_AWAY_MS = 180_000;

/** A visitor who follows an invite does not end the match that the host is playing alone, but waits for it. */
export class WaitingGuests {
  /** By the host's id, the guest's. */
  readonly byHost = new Map<string, string>();

  constructor(
    private readonly registry: Registry,
    private readonly catalogue: Catalogue,
  ) {}

  /**
   * The setup to run for now: the host's alone, for as long as that match goes on.
   * @param saved The match in its checkpoint, where no cabinet runs yet.
   */
  setupFor(
    setup: CabinetSetup,
    cabinet: Cabinet | undefined,
    saved: SavedMatch | undefined,
    now: number,
  ): CabinetSetup {
    const { seating, seats } = setup;
    const guest = seats.length === 2 && this.registry.get(seating.id) ? seats[1]?.box : undefined;
    const alone =
      guest?.source === 'browser' &&
      setupOf({ ...seating, seats: seating.seats.slice(0, 1) }, this.registry, this.catalogue);
    const isInPlay = (alone: CabinetSetup): boolean =>
      cabinet ? this.isBusy(cabinet, now) && keyOf(cabinet.setup) === keyOf(alone) : !!saved && canGoOn(saved, alone);
    if (!alone || !isInPlay(alone)) {
      this.byHost.delete(seating.id);
      return setup;
    }
    this.byHost.set(seating.id, guest.id);
    return { ...alone, seats: alone.seats.map((seat) => ({ ...seat, isWanted: true })) };
  }

  /** Once a guest waits, the closing screen and the prompts of that match are waited for too. */
  isBusy({ setup, seats, isFree, isInPlay, idleness }: Cabinet, now: number): boolean {
    if (!seats[0]?.isInBrowser && now - idleness.since >= WALKED_AWAY_MS) return false;
    return this.byHost.has(setup.seating.id) ? !isFree : isInPlay;
  }
}
