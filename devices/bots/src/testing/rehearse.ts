import { type Game, Match, Output, type PlayerInput, Random, type Recording } from '@arcade/engine';
import { BUILDS, Panel } from '@arcade/virtual';
import { Player } from '../player';
import { type BotGame, ROUTINES } from '../players';

interface Rehearsal {
  minutes: number;
  skill: number;
  seed?: number;
  options?: object;
  /** How long an input takes to reach the rules. */
  delayMs?: number;
}

/** Has a bot play match after match on a virtual clock, through the same messages as a box gets. */
export function rehearse(
  game: Game,
  { minutes, skill, seed = 1, options = {}, delayMs = 0 }: Rehearsal,
): { seen: (number | undefined)[]; recordings: Recording[] } {
  const parts = BUILDS[game.id as BotGame];
  const random = new Random(seed).below;
  const seen: (number | undefined)[] = [];
  const recordings: Recording[] = [];
  const onTheWay: { at: number; input: PlayerInput }[] = [];
  const begin = (): Match =>
    new Match(game, { options: game.options.parse(options), seats: 1, best: 0, seed: random(2 ** 32) });
  let [now, origin, actAt, isWatching, match] = [0, 0, 0, false, begin()];

  const panel = new Panel(parts, () => now);
  const output = new Output(parts, (kind, payload) => {
    panel.obey(kind, payload);
    if (isWatching) actAt = now;
  });
  const send = (input: PlayerInput): unknown => onTheWay.push({ at: now + delayMs, input });
  const button = (type: 'press' | 'release') => (name: string) => {
    panel.button(name, type === 'press');
    send({ type, seat: 0, button: name });
  };
  const controls = {
    press: button('press'),
    release: button('release'),
    sense: (name: string, value: number) => send({ type: 'sensor', seat: 0, name, value }),
  };
  const traits = { skill, random, clock: () => now, saw: (score?: number) => seen.push(score) };
  const routine = ROUTINES[game.id as BotGame](new Player(panel, controls, traits));

  while (now < minutes * 60_000) {
    match.advance(now - origin);
    const arrived = onTheWay.filter(({ at }) => at <= now);
    for (const { input } of onTheWay.splice(0, arrived.length)) match.input(now - origin, input);
    if (game.computer?.isDue(match.state, match.setup)) {
      match.input(now - origin, { type: 'move', seat: 1, move: game.computer.think(match.state, match.setup, random) });
    }
    const recording = match.played && match.recording();
    if (recording && recordings.at(-1)?.seed !== recording.seed) recordings.push(recording);
    if (match.state.done) [origin, match] = [now, begin()];

    output.show(match.view(0), now, origin);
    if (actAt <= now) {
      const wait = routine.next().value;
      [actAt, isWatching] = [now + (wait?.ms ?? Infinity), wait?.watching ?? false];
    }
    now = Math.min(actAt, origin + (match.state.wakeAt ?? Infinity), onTheWay[0]?.at ?? Infinity, output.dueAt);
  }
  return { seen, recordings };
}
