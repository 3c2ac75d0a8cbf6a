import { isLit, momentOf, type Stage } from '@arcade/protocol';
import { Screen } from '../drawing/screen';
import { placesOf } from '../ending';
import type { Frame, Led } from '../frame';
import type { Game, Progress, Seat, SeatCount } from '../game';
import { Match } from '../match';
import type { PlayerInput } from '../recording';

/** Makes a change in place throw, since the engine tells a taken input from an ignored one by identity. */
export function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(frozen);
  }
  return value;
}

/** One seat at a match on a virtual clock: press, wait, and look. */
export class Player<State extends Progress, Options, S extends number = Seat> {
  constructor(
    readonly match: Match<State, Options, S>,
    readonly seat: S,
  ) {}

  /** The other seat of a match for two. */
  get opponent(): Player<State, Options, S> {
    return this.at((this.seat === 0 ? 1 : 0) as S);
  }

  /** Another seat of the same match. */
  at(seat: S): Player<State, Options, S> {
    return new Player(this.match, seat);
  }

  wait(ms: number): this {
    frozen(this.match.state);
    this.match.advance(this.match.now + ms);
    return this;
  }

  press(button: string): this {
    return this.input({ type: 'press', seat: this.seat, button });
  }

  release(button: string): this {
    return this.input({ type: 'release', seat: this.seat, button });
  }

  tap(...buttons: string[]): this {
    for (const button of buttons) this.press(button).release(button);
    return this;
  }

  sense(name: string, value: number): this {
    return this.input({ type: 'sensor', seat: this.seat, name, value });
  }

  input(input: PlayerInput<S>): this {
    frozen(this.match.state);
    this.match.input(this.match.now, input);
    return this;
  }

  get state(): State {
    return this.match.state;
  }

  get scores(): number[] | undefined {
    return this.match.end?.scores;
  }

  get places(): number[] | undefined {
    return this.match.end && placesOf(this.match.end);
  }

  get frame(): Frame {
    return this.match.view(this.seat);
  }

  get stage(): Stage {
    return this.match.overview().stage ?? {};
  }

  /** Presses the host's button, if the stage has one. */
  next(): this {
    const { next } = this.stage;
    return next ? this.input({ type: 'move', seat: 0 as S, move: next.step }) : this;
  }

  get lcd(): readonly string[] {
    return this.frame.lcd ?? [];
  }

  /** The LEDs that are lit at this moment, echo apart. */
  get lit(): readonly Led[] {
    const { on = [], show } = this.frame.leds ?? {};
    const moment = show && momentOf(show, this.match.now);
    return moment ? (moment.value ?? []) : on;
  }

  /** The LEDs of the frame's show, in order. */
  get shown(): Led[] {
    return this.frame.leds?.show?.steps.flatMap(([leds]) => leds) ?? [];
  }

  /** The pitch that sounds at this moment, echo apart; 0 in silence. */
  get hertz(): number {
    const { sound } = this.frame;
    return (sound && momentOf(sound, this.match.now)?.value) ?? 0;
  }

  get screen(): Screen {
    const screen = new Screen();
    this.frame.oled?.(screen);
    return screen;
  }

  /** A part of the OLED as rows of `#` and `.`. */
  pixels(x: number, y: number, width: number, height: number): string[] {
    const { bytes } = this.screen;
    return Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, column) => (isLit(bytes, x + column, y + row) ? '#' : '.')).join(''),
    );
  }
}

interface PlaySettings<S extends number> {
  seed?: number;
  seats?: SeatCount<S> | 1;
  record?: number;
  [option: string]: unknown;
}

/** Starts a match for a test. Settings other than `seed`, `seats` and `record` (the score to beat) are game options. */
export function play<State extends Progress, Options, S extends number = Seat>(
  game: Game<State, Options, S>,
  settings?: PlaySettings<S>,
): Player<State, Options, S>;
// `ReturnType<typeof play>` reads the last signature, and must give two seats.
export function play<State extends Progress, Options>(
  game: Game<State, Options>,
  settings?: PlaySettings<Seat>,
): Player<State, Options>;
export function play<State extends Progress, Options, S extends number>(
  game: Game<State, Options, S>,
  { seed = 1, seats = 1, record = 0, ...options }: PlaySettings<S> = {},
): Player<State, Options, S> {
  const setup = { options: game.options.parse(options), seats: seats as SeatCount<S>, best: record, seed };
  return new Player(new Match(game, setup), 0 as S);
}
