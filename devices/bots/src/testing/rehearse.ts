import {
  type AnyRecording,
  type ManySeatGame,
  Output,
  type PlayerInput,
  Random,
  RECORDING_FORMAT,
  Timeline,
} from '@arcade/engine';
import { Panel } from '@arcade/virtual';
import { Player, type Routine } from '../player';
import { type BotGame, partsOfBot, ROUTINES } from '../players';

interface Rehearsal {
  minutes: number;
  skill: number;
  seed?: number;
  options?: object;
  /** A bot for each, in this order of seats. */
  roundTripsMs?: number[];
  /** How far the match goes back for a late input. */
  maxLagMs?: number;
}

/** What all the seats share. */
interface Stage {
  game: BotGame;
  skill: number;
  random: (below: number) => number;
  clock: () => number;
  saw: (score?: number) => void;
}

/** A bot and its box. It sees each picture at once and its inputs take the whole round trip, which plays the same. */
class SeatedBot {
  readonly output: Output;
  private readonly routine: Routine;
  private readonly onTheWay: { madeAt: number; input: PlayerInput<number> }[] = [];
  private actAt = 0;
  private isWatching = false;

  constructor(
    seat: number,
    private readonly roundTripMs: number,
    { game, ...traits }: Stage,
  ) {
    const panel = new Panel(partsOfBot(game), traits.clock);
    const send = (input: PlayerInput<number>): unknown => this.onTheWay.push({ madeAt: traits.clock(), input });
    const button = (type: 'press' | 'release') => (name: string) => {
      panel.button(name, type === 'press');
      send({ type, seat, button: name });
    };
    const controls = {
      press: button('press'),
      release: button('release'),
      sense: (name: string, value: number) => send({ type: 'sensor', seat, name, value }),
    };
    this.routine = ROUTINES[game](new Player(panel, controls, traits));
    this.output = new Output(panel.parts, (kind, payload) => {
      panel.obey(kind, payload);
      if (this.isWatching) this.actAt = traits.clock();
    });
  }

  get dueAt(): number {
    return Math.min(this.actAt, (this.onTheWay[0]?.madeAt ?? Infinity) + this.roundTripMs, this.output.dueAt);
  }

  act(now: number): void {
    if (now < this.actAt) return;
    const wait = this.routine.next().value;
    [this.actAt, this.isWatching] = [now + (wait?.ms ?? Infinity), wait?.watching ?? false];
  }

  takeArrived(now: number): SeatedBot['onTheWay'] {
    return this.onTheWay.splice(0, this.onTheWay.filter(({ madeAt }) => madeAt + this.roundTripMs <= now).length);
  }
}

/** Has bots play match after match on a virtual clock, through the same messages as a box gets. */
export function rehearse(
  game: ManySeatGame,
  { minutes, skill, seed = 1, options = {}, roundTripsMs = [0], maxLagMs = 0 }: Rehearsal,
): { seen: (number | undefined)[]; recordings: AnyRecording[] } {
  const random = new Random(seed).below;
  const seen: (number | undefined)[] = [];
  const recordings: AnyRecording[] = [];
  const settleMs = Math.min(Math.max(...roundTripsMs) + 1, maxLagMs);
  const setup = { options: game.options.parse(options), seats: roundTripsMs.length, best: 0 };
  const begin = (): Timeline => new Timeline(game, { ...setup, seed: random(2 ** 32) }, () => undefined);
  let [now, origin, timeline] = [0, 0, begin()];

  const saw = (score?: number): unknown => seen.push(score);
  const stage = { game: game.id as BotGame, skill, random, clock: () => now, saw };
  const bots = roundTripsMs.map((roundTripMs, seat) => new SeatedBot(seat, roundTripMs, stage));

  while (now < minutes * 60_000) {
    const { match } = timeline;
    const present = now - origin;
    timeline.advance(present);
    for (const { madeAt, input } of bots.flatMap((bot) => bot.takeArrived(now))) {
      timeline.input(Math.max(madeAt - origin, present - maxLagMs), input);
    }
    if (match.game.computer && match.isComputerDue) {
      timeline.input(present, { type: 'move', seat: 1, move: match.game.computer.think(match.state, setup, random) });
    }
    timeline.close(present - maxLagMs, present - settleMs);

    const { end, played, state } = match;
    if (end && timeline.unsettledAt === undefined) {
      if (played && recordings.at(-1)?.seed !== match.setup.seed) {
        const { id, version } = game;
        const inputs = timeline.takeInputs();
        recordings.push({ format: RECORDING_FORMAT, game: id, version, ...match.setup, inputs, end });
      }
      if (state.done) [origin, timeline] = [now, begin()];
    }

    const redoneFrom = origin + timeline.takeRedoneFrom();
    for (const [seat, bot] of bots.entries()) {
      bot.output.show(timeline.view(seat), now, origin, redoneFrom);
      bot.act(now);
    }
    const { wakeAt = Infinity, done } = timeline.match.state;
    const changesAt = Math.min(done ? Infinity : wakeAt, (timeline.unsettledAt ?? Infinity) + settleMs);
    now = Math.min(origin + changesAt, ...bots.map(({ dueAt }) => dueAt));
  }
  return { seen, recordings };
}
