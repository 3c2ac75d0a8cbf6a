import {
  type Ending,
  Match,
  type MatchSetup,
  type MatchSnapshot,
  type PlayerInput,
  RECORDING_FORMAT,
  type TimedInput,
} from '@arcade/engine';
import type { MatchResult } from '@arcade/service';
import { keyOf, type Lineup, seatAt, variantOf } from './lineup';

type Entrant = Omit<MatchResult['seats'][number], 'score'>;

export interface BoutSnapshot {
  id: string;
  lineup: string;
  game: string;
  version: number;
  variant: string;
  setup: MatchSetup;
  entrants: Entrant[];
  match: MatchSnapshot;
  /** The scores so far, so that they can count even if these rules are gone. */
  standing: number[];
  inputCount: number;
  firstPressAt?: number;
}

/** A result whose recording lacks its first inputs, which are in the database already. */
export type BoutResult = MatchResult & { storedInputs: number };

/** The result of a match from its snapshot: as it ended, or else as it stood. @param inputs The last of its inputs. */
export function resultOf(bout: BoutSnapshot, inputs: TimedInput[], at: number): BoutResult {
  const { id: matchId, game, version, variant, setup, match } = bout;
  const end: Ending = match.end ?? { at: match.now, reason: 'stopped', scores: bout.standing };
  return {
    type: 'result',
    matchId,
    game,
    variant,
    at,
    durationMs: end.at - (bout.firstPressAt ?? 0),
    seats: bout.entrants.map((entrant) => ({ ...entrant, score: end.scores[entrant.seat] ?? 0 })),
    recording: { format: RECORDING_FORMAT, game, version, ...setup, inputs: [...inputs], end },
    storedInputs: bout.inputCount - inputs.length,
  };
}

const entrantsOf = ({ boxes }: Lineup): Entrant[] =>
  boxes.map(({ id, site, source, player }, index) => ({ seat: seatAt(index), box: id, site, source, player }));

/** A match in a cabinet: its id, who plays it, and a clock that can stand still. */
export class Bout {
  /** The host's time at which match time was 0, if the clock is running. */
  origin: number | undefined;
  /** How many inputs have left `match.inputs` for the database. An endless match must not fill the memory. */
  storedInputs = 0;
  private firstPressAt: number | undefined;
  /** Fixed when play begins, so that a box's next player does not take the score of the one who is playing. */
  private entrants: Entrant[] | undefined;
  private readonly names: Pick<BoutSnapshot, 'lineup' | 'variant'>;

  constructor(
    readonly id: string,
    readonly match: Match,
    lineup: Lineup,
  ) {
    this.names = { lineup: keyOf(lineup), variant: variantOf(lineup) };
  }

  static resume(saved: BoutSnapshot, lineup: Lineup, debug: (message: string) => void): Bout {
    const match = new Match(lineup.game, saved.setup, { resume: { snapshot: saved.match, inputs: [] }, debug });
    const { entrants, inputCount: storedInputs, firstPressAt } = saved;
    return Object.assign(new Bout(saved.id, match, lineup), { entrants, storedInputs, firstPressAt });
  }

  get inputCount(): number {
    return this.storedInputs + this.match.inputs.length;
  }

  get isInPlay(): boolean {
    return !this.match.end && this.match.played;
  }

  /** Whether nothing will happen without an input. */
  get isAtRest(): boolean {
    return this.match.state.wakeAt === undefined;
  }

  /** Whether even its closing show is over. */
  get isOver(): boolean {
    const { state, end } = this.match;
    return state.done === true || (end !== undefined && end.reason !== 'finished');
  }

  get wakeAt(): number {
    return (this.origin ?? Infinity) + (this.match.state.wakeAt ?? Infinity);
  }

  run(now: number): void {
    this.origin ??= now - this.match.now;
  }

  advance(now: number): void {
    if (this.origin !== undefined) this.match.advance(now - this.origin);
  }

  /** Says whether the rules took it. */
  input(input: PlayerInput, lineup: Lineup): boolean {
    const taken = this.match.input(this.match.now, input);
    if (!this.entrants && this.match.played) this.entrants = entrantsOf(lineup);
    if (taken && input.type === 'press') this.firstPressAt ??= this.match.now;
    return taken;
  }

  snapshot(lineup: Lineup): BoutSnapshot {
    const { id, match, names } = this;
    const { game, setup } = match;
    const entrants = (this.entrants ??= entrantsOf(lineup));
    const standing = match.end?.scores ?? game.standing(match.state, setup);
    return {
      id,
      lineup: names.lineup,
      game: game.id,
      version: game.version,
      variant: names.variant,
      setup,
      entrants,
      match: match.snapshot(),
      standing,
      inputCount: this.inputCount,
      firstPressAt: this.firstPressAt,
    };
  }
}
