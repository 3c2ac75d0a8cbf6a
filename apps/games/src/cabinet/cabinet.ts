import type { Ending, Json } from '@arcade/engine';
import type { Override } from '@arcade/service';
import type { BoxInput } from '../boxes/input';
import type { InitialsAnswer } from '../prompts/initials';
import { overridePrompt } from '../prompts/override';
import type { PromptData } from '../prompts/prompt-queue';
import { type CabinetCheckpoint, CHECKPOINT_FORMAT } from '../storage/checkpoint-format';
import type { Entry, Save } from '../storage/checkpoints';
import { LiveMatch, type Position } from './live-match';
import { CabinetSeat, type Presence } from './seat';
import type { CabinetSetup } from './setup';
import { Idleness, ifAhead } from './unattended';
import { type Showing, viewOf } from './view';

const COUNTDOWN_MS = 3000;
/** How long a closing screen that would stay for ever is shown before anything else may. */
const CLOSING_MS = 3000;
const RESTART_AFTER_FAILURE_MS = 10_000;
/** A result that takes longer than this to be stored is in trouble, and its players are told. */
const STORE_WITHIN_MS = 2000;
/** More than two seats wait this long for each other when they gather, and then play without the missing. */
const GATHER_MS = 5000;
/** An endless game must not make an endless recording. */
const MAX_INPUTS = 100_000;
const MAX_TRANSITIONS_AT_ONCE = 20;

export type Mode =
  /** There is no match yet: for want of players, or while they see a prompt. */
  | { is: 'waiting' }
  | { is: 'counting-down'; until: number }
  | { is: 'playing' }
  /** Play goes on, but a point or a death is not shown, because a late input could still undo it. */
  | { is: 'settling' }
  | { is: 'paused' }
  /** The result is on its way to the outbox, and nothing of it may be shown before it is there. */
  | { is: 'storing'; overdueAt: number; then: Mode }
  /** The match has its scores, and the game shows them. */
  | { is: 'closing' }
  | { is: 'attract'; since: number }
  /** The rules have thrown. The next match waits, lest they throw in a tight loop. */
  | { is: 'failed'; until: number }
  /** A guest has made too many results. */
  | { is: 'resting'; until: number }
  /** A temporary seating has nothing more to play. */
  | { is: 'finished' };

const WAITING: Mode = { is: 'waiting' };
const PLAYING: Mode = { is: 'playing' };
const SETTLING: Mode = { is: 'settling' };
const PAUSED: Mode = { is: 'paused' };
const CLOSING: Mode = { is: 'closing' };
const FINISHED: Mode = { is: 'finished' };

/** What a cabinet needs from outside. It has no clock, chance or I/O of its own. */
export interface Surroundings {
  newMatch(): { id: string; seed: number };
  /** The time of day, in milliseconds since 1970. */
  date(): number;
  /** When another match may begin, if that is limited. */
  mayPlayAt(): number;
  show(seat: number, showing: Showing, now: number): void;
  /** For a result, the cabinet then waits to be told `stored`. */
  store(entry: Entry): void;
  /** There is something new for a checkpoint. */
  changed(): void;
  /** The answer comes as `move`, or as `fail`. */
  think(position: Position): void;
  failed(error: unknown): void;
  debug(this: void, message: string): void;
}

/**
 * Runs one seating's matches, one after another. Tell it what happens, and when; each call brings it up to that time,
 * draws the consequences and shows them. Call `wake` at `wakeAt`. `nextMode` has every transition.
 */
export class Cabinet {
  readonly seats: readonly CabinetSeat[];
  readonly idleness: Idleness;
  private currentMode: Mode = WAITING;
  private match: LiveMatch | undefined;
  /** The last match whose result was handed over, and when. Prompts are for that one alone. */
  private lastResult: { matchId: string; at: number } | undefined;
  /** The stored scores to beat, once the scoreboard has told them. */
  private records: { box: number; fleet: number } | undefined;
  private gathersUntil: number;

  constructor(
    private currentSetup: CabinetSetup,
    private readonly surroundings: Surroundings,
    private now: number,
    saved?: CabinetCheckpoint,
  ) {
    this.seats = currentSetup.seats.map((seatSetup, seat) => {
      const sendInitials = (matchId: string, player: string): void =>
        surroundings.store({ type: 'initials', matchId, seat, at: surroundings.date(), player });
      return new CabinetSeat(seat, seatSetup, now, sendInitials, saved?.seats[seat]);
    });
    this.idleness = new Idleness(currentSetup.seats[0]?.box.settings, now);
    this.gathersUntil = now + GATHER_MS;
    if (saved?.lastMatchId) this.lastResult = { matchId: saved.lastMatchId, at: now };
    const match = saved?.match;
    if (!match) return;
    this.guarded(() => {
      this.match = new LiveMatch(match, currentSetup, this.seats, surroundings.debug);
      this.enter(PAUSED);
    });
  }

  get mode(): Mode {
    return this.currentMode;
  }

  get setup(): CabinetSetup {
    return this.currentSetup;
  }

  /** Whether someone is in mid-match. */
  get isInPlay(): boolean {
    return this.match !== undefined && !this.match.isDecided && this.match.isPlayed;
  }

  /** Whether its boxes can go to another seating, with no player losing anything by it. */
  get isFree(): boolean {
    return (
      !this.match &&
      this.mode.is !== 'storing' &&
      this.seats.every(({ isAttending, presence }) => isAttending || !presence)
    );
  }

  /** Whether its boxes are left showing what they last did. */
  get isHeldBack(): boolean {
    const { mode } = this;
    return mode.is === 'finished' || (mode.is === 'storing' && this.now < mode.overdueAt);
  }

  get hasRecords(): boolean {
    return this.records !== undefined;
  }

  get wakeAt(): number {
    const { mode, now, match } = this;
    let next = Math.min(match?.wakeAt ?? Infinity, this.idleness.nextDeadline(now), ifAhead(this.gathersUntil, now));
    if (mode.is === 'counting-down') next = Math.min(next, now + ((mode.until - now) % 1000 || 1000));
    else if (mode.is === 'storing') next = Math.min(next, ifAhead(mode.overdueAt, now));
    else if ('until' in mode) next = Math.min(next, mode.until);
    for (const { goneAt, prompts } of this.seats)
      next = Math.min(next, ifAhead(goneAt, now), prompts.current?.wakeAt ?? Infinity);
    return Math.min(next, ifAhead(this.closedAt, now));
  }

  /** Whether the computer's answer to this is still of use. */
  awaits(position: Position): boolean {
    return this.match?.asked === position;
  }

  // What can happen to a cabinet.

  wake(now: number): void {
    this.happen(now);
  }

  /** The same match can go on under it: see `keyOf`. */
  update(now: number, setup: CabinetSetup): void {
    this.happen(now, () => {
      this.currentSetup = setup;
      this.idleness.settings = setup.seats[0]?.box.settings;
      for (const seat of this.seats) seat.setup = setup.seats[seat.index] ?? seat.setup;
    });
  }

  /** A box has been given this seat, and brings along whatever stands on its board. */
  join(now: number, index: number, grid: number | undefined): void {
    this.happenAt(now, index, (seat) => {
      if (grid === undefined) return;
      seat.senseGrid(grid);
      seat.markLeftovers();
    });
  }

  /** @param reconnected Whether the box has been away since its last hello, if only for a moment. */
  arrive(now: number, index: number, presence: Presence, reconnected = false): void {
    this.happenAt(now, index, (seat) => {
      const isRebooted = seat.isRebootedBy(presence);
      if (reconnected || isRebooted) this.loseSightOf(seat);
      if (isRebooted || (this.isInPlay && !seat.presence)) this.idleness.since = now;
      if (isRebooted && !this.setup.rules.survivesReboot && this.seats.length <= 2) this.forfeit(seat);
      seat.arrive(presence);
    });
  }

  leave(now: number, index: number): void {
    this.happenAt(now, index, (seat) => seat.presence && this.loseSightOf(seat));
  }

  input(input: BoxInput): void {
    const { action, heardAt } = input;
    this.happenAt(heardAt, action.seat, (seat) => {
      const isTouch =
        action.type === 'sensor' ? action.name === 'grid' && seat.senseGrid(action.value) : action.type === 'press';
      if (isTouch) this.idleness.since = this.now;
      const prompt = seat.prompts.current;
      if (prompt) return action.type === 'sensor' ? undefined : prompt.button(action.button, isTouch, this.now);
      if (isTouch && this.mode.is === 'waiting') seat.isReady = true;
      if (isTouch && this.mode.is === 'attract') {
        this.transition();
        // The press that wakes a box also plays, unless it would steer something that nobody has seen yet.
        if (this.setup.rules.realTime) return;
      }
      if (!this.takesInput || !seat.presence) return;
      if (action.type === 'sensor' || seat.hold(action.button, isTouch)) this.match?.input(input);
    });
  }

  /** The computer has thought. */
  move(now: number, move: Json): void {
    this.happen(now, () => this.match?.move(move));
  }

  /** The rules have gone wrong outside the cabinet, in the computer's thread. */
  fail(now: number, error: unknown): void {
    this.happen(now, () => this.endForFault(error));
  }

  /** The result is in the outbox. */
  stored(now: number): void {
    this.happen(now, () => this.mode.is === 'storing' && this.enter(this.mode.then));
  }

  setRecords(now: number, records: { box: number; fleet: number }): void {
    this.happen(now, () => (this.records = records));
  }

  /** Queues a prompt about a match, if that is still the last one. */
  prompt(now: number, index: number, matchId: string, data: PromptData): void {
    this.happenAt(now, index, (seat) => this.lastResult?.matchId === matchId && seat.prompts.add(data));
  }

  answerInitials(now: number, index: number, matchId: string, answer: InitialsAnswer): void {
    this.happenAt(now, index, (seat) => seat.prompts.answerInitials(matchId, answer, now));
  }

  override(now: number, index: number, show: Override | null, forMs: number): void {
    this.happenAt(now, index, (seat) =>
      seat.prompts.setOverride(show ? overridePrompt(show, now, now + forMs) : undefined),
    );
  }

  /** The server has stood still, so the players have lost sight of the match. */
  interrupt(now: number): void {
    this.happen(now, () => this.match && this.mode.is !== 'storing' && this.enter(PAUSED));
  }

  /** The server has lost touch with every box. The match stops where it last was, and their time counts from now. */
  forgetBoxes(now: number): void {
    this.guarded(() => this.match?.halt());
    for (const seat of this.seats) seat.leave(now);
    this.gathersUntil = now + GATHER_MS;
    this.interrupt(now);
  }

  /** The seating is no more. A match in play counts as it stands. @param leaver The seat whose doing that is. */
  close(now: number, leaver?: number): void {
    this.happen(now, () => {
      const seat = this.seats[leaver ?? -1];
      if (seat) this.forfeit(seat);
      else this.cutShort('stopped');
      for (const each of this.seats) each.leave(now);
    });
  }

  /** Its checkpoint, and the inputs that no earlier one had. */
  takeSave(): Pick<Save, 'checkpoint' | 'inputs'> & { matchInPlay?: string } {
    const save = (): ReturnType<Cabinet['takeSave']> => {
      const match = this.match?.save();
      const checkpoint = JSON.stringify({ ...this.checkpoint(), match });
      return match && !match.snapshot.end
        ? { checkpoint, inputs: this.match?.takeInputs(), matchInPlay: match.id }
        : { checkpoint };
    };
    return this.guarded(save) ?? (this.happen(this.now), save());
  }

  /** What it knows apart from its match. */
  checkpoint(): CabinetCheckpoint {
    const seats = this.seats.map((seat) => seat.save(this.match?.releasedSinceSave(seat.index) ?? []));
    return { format: CHECKPOINT_FORMAT, seats, lastMatchId: this.lastResult?.matchId };
  }

  // The modes.

  /** The mode that it should be in instead, if any. */
  private nextMode(): Mode | undefined {
    const { mode, match, now, canPlay } = this;
    if (mode.is !== 'storing' && this.hasResult) return this.storingThen(CLOSING);
    if (mode.is !== 'storing' && match && (match.isOver || this.mustMakeWay(match))) return WAITING;

    switch (mode.is) {
      case 'waiting': {
        if (this.isFinished) return FINISHED;
        const until = this.surroundings.mayPlayAt();
        if (until > now) return { is: 'resting', until };
        if (!canPlay || this.isWanted) return undefined;
        if (this.setup.seating.waitsForPress) return this.isEveryoneReady ? this.resuming() : undefined;
        return now >= this.idleness.attractAt ? { is: 'attract', since: now } : PLAYING;
      }
      case 'paused':
        return canPlay ? this.resuming() : undefined;
      case 'counting-down':
        if (!canPlay) return PAUSED;
        return now >= mode.until ? PLAYING : undefined;
      case 'playing':
      case 'settling':
        if (!canPlay) return PAUSED;
        if (match?.isDecided) return CLOSING;
        return match?.isSettling ? SETTLING : PLAYING;
      case 'closing':
        if (!match) return WAITING;
        return canPlay ? undefined : PAUSED;
      case 'attract':
        return canPlay && !this.isWanted && now >= this.idleness.attractAt ? undefined : WAITING;
      case 'failed':
      case 'resting':
        return now >= mode.until ? WAITING : undefined;
      case 'storing':
      case 'finished':
        return undefined;
    }
  }

  /** The one place where the mode changes, with what each mode begins by doing. */
  private enter(mode: Mode): void {
    if (mode.is === 'storing') this.handOverResult();
    this.currentMode = mode;
    switch (mode.is) {
      case 'counting-down':
        this.match ??= this.newMatch();
        return;
      case 'playing':
        return (this.match ??= this.newMatch()).run(this.now);
      case 'closing':
        return this.match?.run(this.now);
      case 'paused':
        this.match?.halt();
        return this.seats.forEach((seat) => this.match?.releaseButtons(seat));
      case 'waiting':
      case 'failed':
        return this.dropMatch();
    }
  }

  private resuming(): Mode {
    const { match } = this;
    if (match?.isDecided) return CLOSING;
    return this.setup.rules.realTime && !match?.isAtRest
      ? { is: 'counting-down', until: this.now + COUNTDOWN_MS }
      : PLAYING;
  }

  private storingThen(then: Mode): Mode {
    return { is: 'storing', overdueAt: this.now + STORE_WITHIN_MS, then };
  }

  // What the transitions ask.

  /** Two play only together. More go on without whoever is away. */
  private get canPlay(): boolean {
    const { seats } = this;
    if (seats.length > 2 && this.now >= this.gathersUntil) return seats.some(({ isAttending }) => isAttending);
    return seats.every(({ isAttending, setup }) => isAttending || (setup.hasLeft && seats.length > 2));
  }

  private get isEveryoneReady(): boolean {
    return this.seats.every(({ isReady, presence }) => isReady || !presence);
  }

  private get isWanted(): boolean {
    return this.seats.some(({ setup }) => setup.isWanted);
  }

  private get isSpent(): boolean {
    const left = this.seats.filter(({ setup }) => setup.hasLeft).length;
    const isDeserted = this.seats.length > 2 ? left === this.seats.length : left > 0;
    return isDeserted || (this.setup.seating.once === true && this.lastResult !== undefined);
  }

  private get isFinished(): boolean {
    return this.isSpent && this.isFree;
  }

  private get hasResult(): boolean {
    const { match } = this;
    return match !== undefined && match.isDecided && match.isPlayed && match.id !== this.lastResult?.matchId;
  }

  /** When the last result's closing screen has been up for long enough. */
  private get closedAt(): number {
    return (this.lastResult?.at ?? -Infinity) + CLOSING_MS;
  }

  /** Whether there is nothing on the screens that a player would miss. */
  private get isBetweenMatches(): boolean {
    const { match } = this;
    if (this.mode.is === 'storing') return false;
    return !match || (match.isDecided ? match.isAtRest && this.now >= this.closedAt : !match.isPlayed);
  }

  /** A match that nobody is playing gives way to another seating, to the attract show, or to a new score to beat. */
  private mustMakeWay(match: LiveMatch): boolean {
    if (!this.isBetweenMatches) return false;
    const isOutdated = !match.isPlayed && !this.setup.rules.realTime && match.best !== this.best;
    return this.isWanted || this.isSpent || (this.canPlay && (isOutdated || this.now >= this.idleness.attractAt));
  }

  /** While a result is being stored the closing screen takes presses, unless the box is saying that it cannot save. */
  private get takesInput(): boolean {
    const { mode } = this;
    return mode.is === 'storing' ? this.now < mode.overdueAt : (this.match?.isRunning ?? false);
  }

  private get best(): number {
    const { best: scope, variant } = this.setup.configuration;
    return (scope === 'boot' ? this.seats[0]?.bests[variant] : this.records?.[scope]) ?? 0;
  }

  // What the transitions do.

  /** The pause comes at once, before anything that this box's late input could have undone is taken for settled. */
  private loseSightOf(seat: CabinetSeat): void {
    seat.leave(this.now);
    this.transition();
  }

  private newMatch(): LiveMatch {
    const { seating, configuration } = this.setup;
    const { id, seed } = this.surroundings.newMatch();
    const setup = {
      options: configuration.options,
      seats: this.seats.length,
      best: this.best,
      seed: seating.seed ?? seed,
    };
    for (const seat of this.seats) Object.assign(seat, { held: [], isReady: false });
    return new LiveMatch({ id, setup }, this.setup, this.seats, this.surroundings.debug);
  }

  private dropMatch(): void {
    if (this.match) for (const seat of this.seats) seat.markLeftovers();
    this.match = undefined;
  }

  private handOverResult(): void {
    this.match?.halt();
    const result = this.match?.takeResult(this.now, this.surroundings.date());
    if (!result) return;
    for (const seat of this.seats) {
      seat.bests[result.variant] = Math.max(seat.bests[result.variant] ?? 0, result.seats[seat.index]?.score ?? 0);
      seat.markLeftovers();
    }
    this.lastResult = { matchId: result.matchId, at: this.now };
    this.surroundings.store(result);
  }

  /** A closing show is only dropped. */
  private cutShort(reason: Exclude<Ending['reason'], 'finished'>, leaver?: number): void {
    this.match?.cutShort(reason, leaver);
    if (this.mode.is === 'storing') this.dropMatch();
    else if (this.match) this.enter(this.hasResult ? this.storingThen(WAITING) : WAITING);
  }

  /** A box has gone for good. If the others have gone too, nobody wins by it. */
  private forfeit(leaver: CabinetSeat): void {
    const isAnyoneLeft = this.seats.some((seat) => seat !== leaver && seat.presence);
    this.cutShort('left', isAnyoneLeft ? leaver.index : undefined);
  }

  /** The score so far counts, if the rules can still tell it. */
  private endForFault(error: unknown): void {
    const failed: Mode = { is: 'failed', until: this.now + RESTART_AFTER_FAILURE_MS };
    this.surroundings.failed(error);
    try {
      this.cutShort('stopped');
    } catch {
      // They have thrown again, and that has been told once.
    }
    this.dropMatch();
    this.enter(this.mode.is === 'storing' ? { ...this.mode, then: failed } : failed);
    this.surroundings.changed();
  }

  // How every event is taken.

  private happenAt(now: number, index: number, event: (seat: CabinetSeat) => unknown): void {
    const seat = this.seats[index];
    if (seat) this.happen(now, () => event(seat));
  }

  private happen(now: number, event?: () => unknown): void {
    this.now = Math.max(now, this.now);
    this.guarded(() => this.catchUp());
    if (event) this.guarded(() => (event(), this.catchUp()));
    // After a fault there is the notice of it to show.
    if (!this.guarded(() => this.show())) this.show();
  }

  /** The rules run only in here, so whatever they throw ends their own match and nothing else. */
  private guarded<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.endForFault(error);
      return undefined;
    }
  }

  private catchUp(): void {
    const { match, now, seats } = this;
    if (match?.isPlayed || seats.some(({ prompts }) => !prompts.isEmpty)) this.surroundings.changed();
    match?.advance(now);
    if (match && !match.isOver) {
      const gone = seats.filter(({ goneAt }) => goneAt <= now);
      if (gone[0] && (seats.length <= 2 || gone.length === seats.length)) this.forfeit(gone[0]);
      else if (match.isRunning && this.isInPlay && now >= this.idleness.abandonAt) this.cutShort('abandoned');
      else if (match.inputCount >= MAX_INPUTS && !match.isDecided) this.cutShort('stopped');
    }
    this.transition();
  }

  private transition(): void {
    for (let count = 0; count < MAX_TRANSITIONS_AT_ONCE; count++) {
      this.advancePrompts();
      const next = this.nextMode();
      if (!next || next === this.mode) return;
      this.enter(next);
    }
    throw new Error('each match ends as soon as it begins');
  }

  private advancePrompts(): void {
    const { match, now } = this;
    for (const seat of this.seats) {
      const { prompts, presence } = seat;
      if (prompts.current || !prompts.isEmpty) {
        if (this.isInPlay || now >= seat.goneAt) prompts.dropQueued();
        prompts.advance(now, presence !== undefined && this.isBetweenMatches);
      }
      if (!seat.isAttending && this.seats.length > 2) match?.releaseButtons(seat);
    }
  }

  private show(): true {
    const { mode, match, now, setup, idleness } = this;
    if (this.isHeldBack) return true;
    const isMoving = match?.isRunning === true && !match.isAtRest && this.isInPlay;
    const situation = { mode, now, setup, picture: match?.picture(), isAsleep: now >= idleness.sleepAt && !isMoving };
    for (const seat of this.seats) this.surroundings.show(seat.index, viewOf(situation, seat), now);
    const position = match?.takePosition();
    if (position) this.surroundings.think(position);
    return true;
  }
}
