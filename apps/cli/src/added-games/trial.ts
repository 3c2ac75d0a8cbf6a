import { type Game, Match, Random, Screen } from '@arcade/engine';
import { cellCount, describeIssues, type Parts } from '@arcade/protocol';
import { z } from 'zod';
import type { GameFile } from './game-file';

const SEEDS = [1, 2, 3];
const TURNS = 150;
const LONGEST_WAIT_MS = 800;
const OUTSIDE_THE_RULES = /Math\.random|Date\.now|new Date|performance\.now/;

/** Mashes the controls for about a minute of match time, and gives the state that this leads to. */
function mash(game: Game, options: unknown, parts: Parts, seed: number): string {
  const random = new Random(seed).below;
  const match = new Match(game, { options, seats: 1, best: 0, seed });
  const { buttons = [], sensors = [] } = parts;
  const screen = new Screen();

  for (let turn = 0; turn < TURNS && !match.state.done; turn++) {
    match.view(0).oled?.(screen);
    game.standing(match.state, match.setup);
    const at = match.now + random(LONGEST_WAIT_MS);
    const button = buttons[random(buttons.length || 1)];
    const sensor = sensors[random(sensors.length || 1)];
    match.advance(at);
    if (button) for (const type of ['press', 'release'] as const) match.input(at, { type, seat: 0, button });
    if (sensor) match.input(at, { type: 'sensor', seat: 0, name: sensor, value: random(1024) });
    if (parts.grid) match.input(at, { type: 'sensor', seat: 0, name: 'grid', value: 1 << random(cellCount(parts)) });
  }
  game.played?.(match.state);
  return JSON.stringify(match.state);
}

function defaultOptions(game: Game, file: GameFile): unknown {
  try {
    z.toJSONSchema(game.options, { io: 'input' });
  } catch (error) {
    throw file.explain(error, 'options');
  }
  const { data, error } = game.options.safeParse({});
  if (error) throw file.mistakeIn('options', `every option needs a default (${describeIssues(error.issues)}).`);
  return data;
}

/** Plays a few short matches, so that most mistakes show at the start and not in front of a player. */
export function trialPlay(game: Game, file: GameFile): void {
  const options = defaultOptions(game, file);
  const variant = game.variant(options, 1);
  if (!game.variants.includes(variant)) {
    throw file.mistakeIn('variant', `variant returned ${JSON.stringify(variant)}, which variants does not list.`);
  }
  const parts = game.needs(options);
  try {
    if (SEEDS.every((seed) => mash(game, options, parts, seed) === mash(game, options, parts, seed))) return;
  } catch (error) {
    throw file.explain(error, 'update');
  }
  throw file.mistakeAt(
    OUTSIDE_THE_RULES,
    'the same presses gave two different matches, so scores could not be replayed. ' +
      'Take time and chance from the context, and keep all that changes in the state.',
  );
}
