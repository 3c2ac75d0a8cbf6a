import { type Game, Match, Random, Screen } from '@arcade/engine';
import { cellCount, describeIssues, type Parts } from '@arcade/protocol';
import { z } from 'zod';
import type { GameFile } from './game-file';

const SEEDS = [1, 2, 3];
const TURNS = 150;
const LONGEST_WAIT_MS = 800;
/** A computer may think for long, so the trial asks it for few moves. */
const COMPUTER_MOVES = 2;
const OUTSIDE_THE_RULES = /Math\.random|Date\.now|new Date|performance\.now/;

/** Plays the computer's move if one is due, and says whether one was. */
function askComputer(match: Match, random: (below: number) => number): boolean {
  const { game, state, setup } = match;
  if (match.end || !game.computer?.isDue(state, setup)) return false;
  const move = game.computer.think(state, setup, random);
  if (match.input(match.now, { type: 'move', seat: 1, move })) return true;
  throw new Error(`update ignored the computer's move ${JSON.stringify(move)}. It comes as a "move" input.`);
}

/** Mashes the controls for about a minute of match time, and gives the state that this leads to. */
function mash(game: Game, options: unknown, parts: Parts, seed: number): string {
  const random = new Random(seed).below;
  const match = new Match(game, { options, seats: 1, best: 0, seed });
  const { buttons = [], sensors = [] } = parts;
  const screen = new Screen();
  let computerMoves = 0;

  for (let turn = 0; turn < TURNS && !match.state.done; turn++) {
    match.view(0).oled?.(screen);
    game.standing(match.state, match.setup);
    if (computerMoves < COMPUTER_MOVES && askComputer(match, random)) computerMoves++;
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
