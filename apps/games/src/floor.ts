import type { Catalogue, Game } from '@arcade/engine';
import type { Box, Registry } from '@arcade/service';
import { Link } from './boxes/link';
import { resultOf } from './cabinet/bout';
import type { CabinetSnapshot } from './cabinet/cabinet';
import { keyOf, type Lineup, seatAt } from './cabinet/lineup';
import { noGame } from './cabinet/no-game';
import type { Tenant } from './leases/ownership';
import { NO_GAME, shareOf } from './leases/shares';
import { Station, type StationContext } from './station';
import type { Checkpoint, Checkpoints } from './storage/checkpoints';
import { Ledger } from './storage/ledger';

/** The arcade's floor: a link for each box that this replica owns, and a station for each that hosts a game. */
export class Floor implements Tenant {
  readonly shares = new Set<string>();
  readonly links = new Map<string, Link>();
  /** By the id of each of their boxes. */
  readonly stations = new Map<string, Station>();

  constructor(
    private readonly registry: Registry,
    private readonly catalogue: Catalogue,
    private readonly checkpoints: Checkpoints,
    private readonly context: StationContext,
    private readonly onOpened: (station: Station) => void,
  ) {}

  async gain(shares: string[]): Promise<void> {
    const gained = new Set(shares);
    // What was given up without being saved must be saved before it is read back.
    await this.context.journal.flush();
    await this.registry.refresh();
    const saved = await this.checkpoints.load((host, game) => gained.has(this.shareOf(host, game)));
    for (const share of shares) this.shares.add(share);

    const resumable = new Map<string, Checkpoint>();
    for (const checkpoint of saved) {
      const lineup = this.lineupOf(checkpoint.host);
      const fits = lineup?.game.id === checkpoint.game && (checkpoint.bout?.lineup ?? keyOf(lineup)) === keyOf(lineup);
      if (fits) resumable.set(checkpoint.host, checkpoint);
      else this.windUp(checkpoint);
    }
    this.follow(
      this.registry
        .all()
        .map(({ id }) => id)
        .filter((id) => gained.has(this.shareOfBox(id) ?? '')),
      resumable,
    );
  }

  async giveUp(shares: string[]): Promise<void> {
    this.leave(shares);
    await this.context.journal.flush();
  }

  async evict(): Promise<void> {
    this.leave([...this.shares]);
    await this.context.journal.discard();
  }

  /** Makes the floor agree with the registry about these boxes, and those that they play or played with. */
  follow(changed: string[], saved = new Map<string, CabinetSnapshot>()): void {
    const { registry } = this;
    const related = (id: string): (string | null | undefined)[] => [
      id,
      registry.get(id)?.opponent,
      registry.hostOf(id)?.id,
      ...(this.stations.get(id)?.links.map(({ box }) => box.id) ?? []),
    ];
    const ids = [...new Set(changed.flatMap(related))].filter((id) => typeof id === 'string');
    for (const id of ids) this.reviseStation(id, saved);
    for (const id of ids) this.reviseLink(id);
    for (const id of ids) this.openStation(id, saved.get(id));
    for (const id of ids) this.refresh(id);
  }

  /** Sends a box whatever it lacks of its present frame. */
  refresh(id: string): void {
    const station = this.stations.get(id);
    this.links.get(id)?.outputs.setGame(station?.cabinet.lineup.game.id || null, this.context.now());
    station?.act();
  }

  private leave(shares: string[]): void {
    for (const share of shares) this.shares.delete(share);
    for (const [id, link] of this.links) {
      if (this.owns(id)) continue;
      this.stations.get(id)?.act();
      this.stations.get(id)?.detach();
      this.stations.delete(id);
      link.close();
      this.links.delete(id);
    }
  }

  private reviseStation(host: string, saved: Map<string, CabinetSnapshot>): void {
    const station = this.stations.get(host);
    if (station?.links[0]?.box.id !== host) return;
    const lineup = this.lineupOf(host);
    const { cabinet } = station;
    if (lineup && keyOf(lineup) === station.key) {
      cabinet.lineup = lineup;
      cabinet.idleness.settings = lineup.boxes[0].settings;
      return;
    }
    const deleted = cabinet.lineup.boxes.findIndex(({ id }) => !this.registry.get(id));
    station.close(deleted < 0 ? undefined : seatAt(deleted));
    for (const { box } of station.links) this.stations.delete(box.id);
    if (lineup?.game === cabinet.lineup.game) saved.set(host, { places: cabinet.snapshot().places.slice(0, 1) });
  }

  private reviseLink(id: string): void {
    const box = this.registry.get(id);
    const link = this.links.get(id);
    if (box && this.owns(id)) {
      if (link) link.follow(box);
      else this.links.set(id, new Link(box, this.context));
    } else if (link) {
      if (!box) link.goOffline();
      link.close();
      this.links.delete(id);
    }
  }

  private openStation(host: string, saved: CabinetSnapshot | undefined): void {
    const lineup = this.stations.has(host) ? undefined : this.lineupOf(host);
    if (!lineup) return;
    const links = lineup.boxes.flatMap(({ id }) => this.links.get(id) ?? []);
    const station = new Station(lineup, links, this.context, saved);
    for (const { id } of lineup.boxes) this.stations.set(id, station);
    this.onOpened(station);
  }

  /** A checkpoint that no cabinet can go on from, since its box, options or rules have changed. Its score counts. */
  private windUp(checkpoint: Checkpoint): void {
    const { host, game, bout } = checkpoint;
    const { journal } = this.context;
    const ledger = new Ledger({ host, game }, journal, undefined, bout?.id);
    if (bout && !bout.match.end) ledger.post(resultOf(bout, [], Date.now()));
    else journal.saveNow(ledger);
  }

  private shareOfBox(id: string): string | undefined {
    const host = this.registry.hostOf(id);
    return host && this.shareOf(host.id, host.game);
  }

  /** A game that is no longer in the catalogue counts as none, so that its last matches are still wound up. */
  private shareOf(host: string, game: string | null): string {
    return shareOf(host, this.catalogue.find(game)?.id ?? NO_GAME);
  }

  private owns(id: string): boolean {
    return this.shares.has(this.shareOfBox(id) ?? '');
  }

  /** None for a box that fleet is about to give its first game, so that the first thing it hears is that game. */
  private gameOf({ game, parts }: Box): Game | undefined {
    const isHopeless = game !== null || (parts && this.catalogue.fitting(parts).length === 0);
    return (this.catalogue.rulesOf(game) as Game | undefined) ?? (isHopeless ? noGame : undefined);
  }

  private lineupOf(id: string): Lineup | undefined {
    const host = this.registry.get(id);
    const game = host && this.gameOf(host);
    if (!host || !game || this.registry.hostOf(id) !== host || !this.owns(id)) return undefined;
    // Options that newer rules no longer take must not keep a box dark.
    const options = game.options.safeParse(host.options).data ?? game.options.parse({});
    const opponent = game.allowsOpponent?.(options) ? this.registry.get(host.opponent ?? '') : undefined;
    return { game, options, boxes: opponent ? [host, opponent] : [host] };
  }
}
