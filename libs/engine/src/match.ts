import type { Frame } from './frame';
import type { Context, Game, Input, Progress, Seat, Setup } from './game';
import { Random } from './random';
import { type Ending, type PlayerInput, type Recording, RECORDING_FORMAT, type TimedInput } from './recording';

/** More timers than this in one millisecond means that the rules forgot to move `wakeAt`. */
const MAX_TIMERS_AT_ONCE = 100;
const MAX_SCORE = 2 ** 31 - 1;

export interface MatchSetup<Options = unknown> extends Setup<Options> {
  seed: number;
}

/** A match as plain JSON, but for its inputs, which only grow and so are stored apart. */
export interface MatchSnapshot<State = Progress> {
  state: State;
  now: number;
  random: number;
  touched: boolean;
  end?: Ending;
}

interface MatchExtras<State> {
  resume?: { snapshot: MatchSnapshot<State>; inputs: TimedInput[] };
  debug?: (message: string) => void;
}

/** Buttons are spelt out, since a spread makes a larger object, and a busy fleet holds thousands. */
const timed = (at: number, input: PlayerInput): TimedInput =>
  'button' in input ? { at, type: input.type, seat: input.seat, button: input.button } : { at, ...input };

/** One play of a game, from its seed to its scores. It has no clock: whoever runs it says what time it is. */
export class Match<State extends Progress = Progress, Options = unknown> {
  state: State;
  /** The inputs that changed the state, up to the end. */
  readonly inputs: TimedInput[];
  /** Set once, when the scores are. */
  end: Ending | undefined;
  private touched: boolean;
  private readonly random: Random;
  private readonly context: Context<Options>;

  constructor(
    readonly game: Game<State, Options>,
    readonly setup: MatchSetup<Options>,
    { resume, debug = () => undefined }: MatchExtras<State> = {},
  ) {
    const { options, seats, best, seed } = setup;
    this.random = new Random(resume?.snapshot.random ?? seed);
    this.context = { options, seats, best, now: resume?.snapshot.now ?? 0, random: this.random.below, debug };
    this.inputs = resume?.inputs ?? [];
    this.touched = resume?.snapshot.touched ?? false;
    this.end = resume?.snapshot.end;
    this.state = resume?.snapshot.state ?? game.start(this.context);
  }

  get now(): number {
    return this.context.now;
  }

  /** Whether anyone has really played. A match that nobody has is not recorded. */
  get played(): boolean {
    return this.game.played?.(this.state) ?? this.touched;
  }

  /** Moves match time on. Each timer fires at exactly its own time, however late this is called. */
  advance(to: number): void {
    let atOnce = 0;
    while (this.state.wakeAt !== undefined && this.state.wakeAt <= to && !this.state.done) {
      atOnce = this.state.wakeAt > this.now ? 0 : atOnce + 1;
      if (atOnce > MAX_TIMERS_AT_ONCE)
        throw new Error(`a timer left wakeAt at ${this.state.wakeAt}: move it on or drop it`);
      this.context.now = Math.max(this.now, this.state.wakeAt);
      this.update({ type: 'timer' });
    }
    if (to > this.now && !this.state.done) this.context.now = to;
  }

  /** Gives the rules an input, after any timer that is due by then. Says whether they took it. */
  input(at: number, input: PlayerInput): boolean {
    this.advance(at);
    if (this.state.done) return false;
    const { state, end } = this;
    const random = this.random.state;
    this.update(input);
    if (this.state === state) {
      // An ignored input is not recorded, so it must not use up random numbers either.
      this.random.state = random;
      return false;
    }
    if (end) return true;
    this.inputs.push(timed(this.now, input));
    this.touched ||= input.type === 'press' || input.type === 'sensor';
    return true;
  }

  /** Cuts the match short with the scores so far. Of two people, one who has left loses and the other wins. */
  stop(reason: Exclude<Ending['reason'], 'finished'>, leaver?: Seat): void {
    if (this.end) return;
    const scores = this.checked(this.game.standing(this.state, this.setup));
    if (leaver === undefined || this.setup.seats === 1) {
      this.end = { at: this.now, reason, scores };
    } else {
      const forfeit = scores.map((score, seat) => (seat === leaver ? Math.min(score, -1) : Math.max(score, 1)));
      this.end = { at: this.now, reason, seat: leaver, scores: forfeit };
    }
  }

  view(seat: Seat): Frame {
    return this.game.view(this.state, seat, this.setup);
  }

  snapshot(): MatchSnapshot<State> {
    return { state: this.state, now: this.now, random: this.random.state, touched: this.touched, end: this.end };
  }

  /** The recording, once the match has ended. */
  recording(): Recording | undefined {
    const { game, setup, inputs, end } = this;
    return end && { format: RECORDING_FORMAT, game: game.id, version: game.version, ...setup, inputs, end };
  }

  private update(input: Input): void {
    const state = this.game.update(this.state, input, this.context);
    if (typeof state !== 'object' || state === null) throw new Error(`update returned no state for a ${input.type}`);
    if (state.wakeAt !== undefined && !Number.isInteger(state.wakeAt)) {
      throw new Error(`wakeAt must be a whole number of milliseconds, not ${state.wakeAt}`);
    }
    this.state = state;
    if (!this.end && (state.scores ?? state.done)) {
      const scores = this.checked(state.scores ?? this.game.standing(state, this.setup));
      this.end = { at: this.now, reason: 'finished', scores };
    }
  }

  private checked(scores: number[]): number[] {
    const { seats } = this.setup;
    const own = Array.isArray(scores) ? scores.slice(0, seats) : [];
    if (own.length < seats || !own.every((score) => Number.isInteger(score) && Math.abs(score) <= MAX_SCORE)) {
      throw new Error(`scores must list a whole number for each of ${seats} seats, not ${JSON.stringify(scores)}`);
    }
    // JSON has no negative zero, and a replay must compare equal to what was stored.
    return own.map((score) => score + 0);
  }
}
