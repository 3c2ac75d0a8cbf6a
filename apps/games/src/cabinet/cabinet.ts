import { type Json, Match, type PlayerInput, type Seat } from '@arcade/engine';
import { type Parts, RETURN_WITHIN_MS } from '@arcade/protocol';
import { Bout, type BoutResult, type BoutSnapshot, resultOf } from './bout';
import { type Lineup, seatAt, seatsOf, variantOf } from './lineup';
import { Place, type PlaceSnapshot } from './place';
import { Idleness } from './unattended';

const COUNTDOWN_MS = 3000;
/** How long a closing screen that would stay for ever is shown before initials or a code. */
const CLOSING_MS = 3000;
const RESTART_AFTER_FAILURE_MS = 10_000;
/** A result that takes longer than this to be stored is in trouble, and its players are told. */
const STORE_WITHIN_MS = 2000;
/** An endless game must not make an endless recording. */
const MAX_INPUTS = 100_000;

export interface CabinetSnapshot {
  places: PlaceSnapshot[];
  bout?: BoutSnapshot;
}

/** What a cabinet needs from outside. It has no clock, chance or I/O of its own. */
export interface Surroundings {
  newMatch(): { id: string; seed: number };
  /** The time of day, in milliseconds since 1970. */
  date(): number;
  /** The cabinet stands still from this call until it is told `stored`. */
  store(result: BoutResult): void;
  /** When the host may begin another match, if that is limited. */
  mayPlayAt?(): number;
  debug(this: void, message: string): void;
}

/**
 * Runs one match after another for a host box and its opponent: waiting for them, pausing while one is away or in an
 * interlude, counting down, and handing over results. Call `tick` with the host's time before and after any event.
 */
export class Cabinet {
  readonly places: Place[];
  readonly idleness: Idleness;
  bout: Bout | undefined;
  /** While a result is on its way to the outbox, nothing of the match may be shown. */
  isStoring = false;
  countdownEndsAt: number | undefined;
  attractSince: number | undefined;
  /** No match begins before `until`, and the boxes say why. */
  rest: { until: number; notice: 'failed' | 'tooFast' } = { until: 0, notice: 'failed' };
  /** The last match that was handed over, and when. Initials and codes are for that one alone. */
  lastResult: { matchId: string; at: number } | undefined;
  /** The stored scores to beat, once the scoreboard has told them. */
  records: { box: number; fleet: number } | undefined;
  /** Whether the players have lost sight of the match, and so need a countdown. */
  private interrupted = false;
  /** While a match is simply being played, nothing else falls due before this. */
  private calmUntil = 0;

  constructor(
    public lineup: Lineup,
    private readonly surroundings: Surroundings,
    public now: number,
    saved?: CabinetSnapshot,
  ) {
    this.places = lineup.boxes.map((_, seat) => new Place(saved?.places[seat]));
    this.idleness = new Idleness(lineup.boxes[0].settings, now);
    this.bout = saved?.bout && Bout.resume(saved.bout, lineup, surroundings.debug);
    if (this.bout?.match.end) this.lastResult = { matchId: this.bout.id, at: now };
    this.forgetBoxes();
    this.restIfTooFast();
  }

  get isStoreOverdue(): boolean {
    return this.now >= this.storeOverdueAt;
  }

  /** When `tick` must next be called. */
  get wakeAt(): number {
    if (this.bout && this.isCalm) return Math.min(this.bout.wakeAt, this.calmUntil);
    const { now, countdownEndsAt } = this;
    let next = Math.min(this.bout?.wakeAt ?? Infinity, this.idleness.nextDeadline(now));
    if (countdownEndsAt !== undefined) next = Math.min(next, now + ((countdownEndsAt - now) % 1000 || 1000));
    for (const at of [this.rest.until, this.storeOverdueAt]) if (at > now) next = Math.min(next, at);
    for (const { goneAt, interlude, sequels } of this.places) {
      const sequelAt = sequels.length > 0 ? (this.lastResult?.at ?? 0) + CLOSING_MS : 0;
      next = Math.min(next, goneAt, interlude?.wakeAt ?? Infinity, sequelAt > now ? sequelAt : Infinity);
    }
    return next;
  }

  /** A box that has the parts for the game has said hello. No `boot` is a new boot. */
  arrive(seat: Seat, parts: Parts, boot: string | undefined, grid?: number): void {
    const place = this.place(seat);
    if (boot === undefined || boot !== place.boot) {
      if (!this.lineup.game.survivesReboot) this.forfeit(seat);
      Object.assign(place, { boot, bests: {}, interlude: undefined, sequels: [] });
      this.touch();
    } else if (this.bout?.isInPlay && !place.parts) {
      this.touch();
    }
    Object.assign(place, { parts, grid, goneAt: Infinity });
  }

  leave(seat: Seat): void {
    const place = this.place(seat);
    if (!place.parts) return;
    Object.assign(place, { parts: undefined, grid: undefined, goneAt: this.now + RETURN_WITHIN_MS });
    this.pause();
  }

  /** The server has lost touch with every box. Their time to come back counts from `now`, and the match stops dead. */
  forgetBoxes(now = this.now): void {
    this.now = now;
    this.stopClock();
    for (const place of this.places) Object.assign(place, { parts: undefined, goneAt: now + RETURN_WITHIN_MS });
  }

  button(seat: Seat, button: string, down: boolean): void {
    const place = this.place(seat);
    const woke = this.attractSince !== undefined;
    if (down) this.touch();
    if (place.interlude) return place.interlude.button(button, down, this.now);
    // The press that wakes a box also plays, unless it would steer something that nobody has seen yet.
    if (woke && down) this.tick(this.now);
    if (!this.takesInput || (woke && this.lineup.game.realTime) || (!down && !place.held.includes(button))) return;

    const index = place.held.indexOf(button);
    if (!down) place.held.splice(index, 1);
    else if (index < 0) place.held.push(button);
    this.input({ type: down ? 'press' : 'release', seat, button });
  }

  sense(seat: Seat, name: string, value: number): void {
    const place = this.place(seat);
    if (name === 'grid') {
      if (place.grid !== undefined && place.grid !== value) this.touch();
      place.grid = value;
    }
    if (this.takesInput) this.input({ type: 'sensor', seat, name, value });
  }

  /** Plays the computer's move. Says whether the rules took it. */
  move(move: Json): boolean {
    return this.takesInput && this.input({ type: 'move', seat: 1, move });
  }

  stored(): void {
    this.isStoring = false;
  }

  /** Ends the match now. Its score so far counts. */
  cutShort(reason: 'left' | 'abandoned' | 'stopped', leaver?: Seat): void {
    this.bout?.match.stop(reason, leaver);
    this.handOver();
    this.bout = undefined;
  }

  /** The rules have thrown. The match is over, and the next one waits, lest they throw in a tight loop. */
  fail(): void {
    this.rest = { until: this.now + RESTART_AFTER_FAILURE_MS, notice: 'failed' };
    try {
      this.cutShort('stopped');
    } catch {
      this.bout = undefined;
    }
  }

  /** Brings everything up to the host's time, and draws the consequences of what has happened. */
  tick(now: number): void {
    this.now = now;
    this.bout?.advance(now);
    this.endWhatIsOver();

    const { bout, lastResult } = this;
    const closed = !bout || (bout.match.end ? bout.isAtRest && now >= (lastResult?.at ?? 0) + CLOSING_MS : true);
    let ready = !this.isStoring && now >= this.rest.until;
    for (const place of this.places) {
      if (place.sequels.length > 0 && bout?.isInPlay) place.sequels = [];
      place.tick(now, closed && place.parts !== undefined);
      ready &&= place.parts !== undefined && place.interlude === undefined;
    }

    if (ready && closed && !bout?.isInPlay && now >= this.idleness.attractAt) {
      this.attractSince ??= now;
      this.countdownEndsAt = undefined;
      this.bout = undefined;
    } else {
      this.attractSince = undefined;
      if (ready) this.play();
      else if (!this.isStoring) this.pause();
    }
    this.calmUntil = ready && this.bout?.isInPlay ? this.idleness.nextDeadline(now) : 0;
  }

  /** `tick`, for when nothing but time and buttons has happened since the last. In fast play it has less to look at. */
  playOn(now: number): void {
    this.now = now;
    this.bout?.advance(now);
    if (!this.isCalm) this.tick(now);
  }

  snapshot(): CabinetSnapshot {
    const { bout, places, lineup } = this;
    return {
      places: places.map((place) => place.snapshot()),
      bout: bout?.match.played ? bout.snapshot(lineup) : undefined,
    };
  }

  place(seat: Seat): Place {
    return this.places[seat] ?? new Place();
  }

  private get isCalm(): boolean {
    const { bout } = this;
    return this.now < this.calmUntil && bout?.origin !== undefined && !bout.match.end && bout.inputCount < MAX_INPUTS;
  }

  private get takesInput(): boolean {
    const isClosing = this.isStoring && !this.interrupted && !this.isStoreOverdue;
    return this.bout !== undefined && (this.bout.origin !== undefined || isClosing);
  }

  private get storeOverdueAt(): number {
    return this.isStoring ? (this.lastResult?.at ?? 0) + STORE_WITHIN_MS : Infinity;
  }

  private get best(): number {
    const scope = this.lineup.game.best?.(this.lineup.options) ?? 'boot';
    return scope === 'boot' ? (this.place(0).bests[variantOf(this.lineup)] ?? 0) : (this.records?.[scope] ?? 0);
  }

  private touch(): void {
    this.idleness.since = this.now;
    // A limit that had run out now begins again.
    this.calmUntil = Math.min(this.calmUntil, this.idleness.nextDeadline(this.now));
  }

  private input(input: PlayerInput): boolean {
    return this.bout?.input(input, this.lineup) ?? false;
  }

  private endWhatIsOver(): void {
    const { now, places } = this;
    for (const place of places) {
      if (now < place.goneAt) continue;
      place.goneAt = Infinity;
      this.forfeit(seatAt(places.indexOf(place)));
    }
    const { bout } = this;
    if (!bout) return;
    if (bout.origin !== undefined && bout.isInPlay && now >= this.idleness.abandonAt) this.cutShort('abandoned');
    else if (bout.inputCount >= MAX_INPUTS && !bout.match.end) this.cutShort('stopped');
    this.handOver();
    if (bout.isOver) this.bout = undefined;
  }

  private handOver(): void {
    const { bout } = this;
    if (!bout?.match.end || !bout.match.played || this.lastResult?.matchId === bout.id) return;
    const result = resultOf(bout.snapshot(this.lineup), bout.match.inputs, this.surroundings.date());
    for (const { seat, score } of result.seats) {
      const { bests } = this.place(seatAt(seat));
      bests[result.variant] = Math.max(bests[result.variant] ?? 0, score);
    }
    bout.origin = undefined;
    this.lastResult = { matchId: bout.id, at: this.now };
    this.isStoring = true;
    this.surroundings.store(result);
    this.restIfTooFast();
  }

  private restIfTooFast(): void {
    const until = this.surroundings.mayPlayAt?.() ?? 0;
    if (until > Math.max(this.now, this.rest.until)) this.rest = { until, notice: 'tooFast' };
  }

  /** A box has gone for good. If the other has gone too, neither wins by it. */
  private forfeit(seat: Seat): void {
    this.cutShort('left', this.place(seat === 0 ? 1 : 0).parts ? seat : undefined);
  }

  private stopClock(): void {
    this.interrupted = true;
    this.countdownEndsAt = undefined;
    if (this.bout) this.bout.origin = undefined;
  }

  private pause(): void {
    this.stopClock();
    this.releaseButtons();
  }

  private releaseButtons(): void {
    for (const [seat, place] of this.places.entries()) {
      for (const button of place.held) this.input({ type: 'release', seat: seatAt(seat), button });
      place.held = [];
    }
    this.handOver();
  }

  private play(): void {
    const { game, options } = this.lineup;
    // A match that nobody has touched makes way for one with the right score to beat.
    if (this.bout && !this.bout.match.played && !game.realTime && this.bout.match.setup.best !== this.best)
      this.bout = undefined;
    if (this.bout?.origin !== undefined) return;

    if (!this.bout) {
      const { id, seed } = this.surroundings.newMatch();
      const setup = { options, seats: seatsOf(this.lineup), best: this.best, seed };
      this.bout = new Bout(id, new Match(game, setup, { debug: this.surroundings.debug }), this.lineup);
      for (const place of this.places) place.held = [];
    } else if (this.interrupted) {
      this.releaseButtons();
      if (this.isStoring) return;
      if (game.realTime && !this.bout.match.end && !this.bout.isAtRest)
        this.countdownEndsAt ??= this.now + COUNTDOWN_MS;
      if (this.now < (this.countdownEndsAt ?? 0)) return;
    }
    this.interrupted = false;
    this.countdownEndsAt = undefined;
    this.bout.run(this.now);
    for (const [seat, { grid }] of this.places.entries()) {
      if (grid !== undefined) this.input({ type: 'sensor', seat: seatAt(seat), name: 'grid', value: grid });
    }
    this.handOver();
  }
}
