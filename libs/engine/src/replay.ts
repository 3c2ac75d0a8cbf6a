import { describeIssues } from '@arcade/protocol';
import { placesOf } from './ending';
import type { Frame } from './frame';
import type { Game, Progress, Seat } from './game';
import { Match } from './match';
import type { Recording } from './recording';

/** A recording cannot be played by these rules, or does not give the result that it claims. */
export class ReplayError extends Error {}

/** Plays a recording by the rules that made it, forwards and backwards. */
export class Replay<S extends number = Seat> {
  match: Match<Progress, unknown, S>;
  private next = 0;
  private readonly options: unknown;

  constructor(
    private readonly game: Game<Progress, unknown, S>,
    readonly recording: Recording<S>,
  ) {
    if (recording.game !== game.id || recording.version !== game.version) {
      const made = `${recording.game} version ${recording.version}`;
      throw new ReplayError(
        `This match was played by the rules of ${made}; these are ${game.id} version ${game.version}.`,
      );
    }
    const options = game.options.safeParse(recording.options);
    if (!options.success)
      throw new ReplayError(`The recording's options are wrong: ${describeIssues(options.error.issues)}.`);
    this.options = options.data;
    this.match = this.rewind();
  }

  /** Goes to a match time. Past the end of a finished match, its closing show plays. */
  seek(to: number): this {
    const { inputs, end } = this.recording;
    if (to < this.match.now) this.match = this.rewind();
    for (let timed = inputs[this.next]; timed && timed.at <= to; timed = inputs[++this.next]) {
      const { at, ...input } = timed;
      if (at < this.match.now) throw new ReplayError(`Input ${this.next + 1}, at ${at} ms, is out of order.`);
      this.match.advance(at);
      if (this.match.end || !this.match.input(at, input)) {
        throw new ReplayError(`Input ${this.next + 1}, a ${input.type} at ${at} ms, means nothing at that moment.`);
      }
    }
    this.match.advance(end.reason === 'finished' ? to : Math.min(to, end.at));
    return this;
  }

  view(seat: S): Frame {
    return this.match.view(seat);
  }

  private rewind(): Match<Progress, unknown, S> {
    const { seats, best, seed } = this.recording;
    this.next = 0;
    return new Match(this.game, { options: this.options, seats, best, seed });
  }
}

/** Recomputes a recording's scores, and throws a ReplayError unless it ends exactly as it claims. */
export function verify<S extends number>(game: Game<Progress, unknown, S>, recording: Recording<S>): number[];
// `Parameters<typeof verify>` reads the last signature, and must give two seats.
export function verify(game: Game, recording: Recording): number[];
export function verify<S extends number>(game: Game<Progress, unknown, S>, recording: Recording<S>): number[] {
  const claimed = recording.end;
  const { match } = new Replay(game, recording).seek(claimed.at);
  if (match.inputs.length < recording.inputs.length) throw new ReplayError('The recording has inputs after its end.');
  if (claimed.reason !== 'finished') match.stop(claimed.reason, claimed.seat);

  const { end } = match;
  if (!end) throw new ReplayError(`The recording says that the match finished at ${claimed.at} ms, but it goes on.`);
  if (end.scores.join() !== claimed.scores.join()) {
    throw new ReplayError(
      `The recording claims ${claimed.scores.join(' to ')}, but plays out as ${end.scores.join(' to ')}.`,
    );
  }
  // 0.1.0 recorded no places, so only those that are claimed are compared.
  const [places, truePlaces] = [claimed, { ...end, left: claimed.left }].map((ending) => placesOf(ending).join(', '));
  if (claimed.places && places !== truePlaces)
    throw new ReplayError(`The recording claims the places ${places}, but plays out as ${truePlaces}.`);
  if (end.at !== claimed.at || end.reason !== claimed.reason) {
    throw new ReplayError(
      `The recording says ${claimed.reason} at ${claimed.at} ms, but it ${end.reason} at ${end.at} ms.`,
    );
  }
  return end.scores;
}
