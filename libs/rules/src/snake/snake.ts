import { type Context, type Game, z } from '@arcade/engine';
import { boxLanguageOption, textsIn } from '@arcade/engine/texts';
import { pick } from '../pick';
import { cellAt, COLUMNS, type Heading, ROWS, type SnakeState, STRIDES, xOf, yOf } from './state';
import { draw } from './view';

const FIRST_STEP_MS = 300;
const PACES = { classic: { gainMs: 20, fastestMs: 40 }, gentle: { gainMs: 10, fastestMs: 100 } };
const GROWTH = 3;
const MAX_LENGTH = 99;
const MAX_QUEUED_TURNS = 2;
const PAUSE_LOCK_MS = 500;
const COUNT_FROM = 3;
const COUNT_MS = 1000;

const options = z.strictObject({
  pace: z.enum(['classic', 'gentle']).default('classic').describe('How sharply the snake speeds up as it eats'),
  language: boxLanguageOption,
});
type Options = z.infer<typeof options>;

const isHeading = (button: string): button is Heading => Object.hasOwn(STRIDES, button);
const isWall = (cell: number): boolean => xOf(cell) % (COLUMNS - 1) === 0 || yOf(cell) % (ROWS - 1) === 0;
const isUnderScore = (cell: number): boolean => xOf(cell) < 5 && yOf(cell) < 4;
const FOOD_CELLS = [...Array(COLUMNS * ROWS).keys()].filter((cell) => !isWall(cell) && !isUnderScore(cell));

function placeFood(taken: number[], { random }: Context): number {
  const free = FOOD_CELLS.filter((cell) => !taken.includes(cell));
  return pick(free, random);
}

function step({ wakeAt, ...state }: SnakeState, context: Context<Options>): SnakeState {
  const [heading = state.heading, ...turns] = state.turns;
  const head = (state.body[0] ?? 0) + STRIDES[heading];
  if (isWall(head) || state.body.includes(head)) return { ...state, phase: 'over', scores: [state.score] };

  const moved = { ...state, heading, turns, body: [head, ...state.body].slice(0, state.length) };
  const next = state.foods.includes(head) ? eat(moved, head, context) : moved;
  return { ...next, wakeAt: context.now + next.stepMs };
}

function eat(state: SnakeState, eaten: number, context: Context<Options>): SnakeState {
  const foods = state.foods.map((food) =>
    food === eaten ? placeFood([...state.body, ...state.foods], context) : food,
  );
  const fed = { ...state, foods, score: state.score + 1 };
  if (state.length >= MAX_LENGTH) return fed;
  const { gainMs, fastestMs } = PACES[context.options.pace];
  return { ...fed, length: state.length + GROWTH, stepMs: Math.max(state.stepMs - gainMs, fastestMs) };
}

function turn(state: SnakeState, heading: Heading): SnakeState {
  const isAlong = Math.abs(STRIDES[heading]) === Math.abs(STRIDES[state.turns.at(-1) ?? state.heading]);
  if (state.phase !== 'playing' || isAlong || state.turns.length === MAX_QUEUED_TURNS) return state;
  return { ...state, turns: [...state.turns, heading], played: true };
}

function togglePause(state: SnakeState, now: number): SnakeState {
  if (state.scores || now < state.pauseLockedUntil) return state;
  const { wakeAt, ...toggled } = { ...state, pauseLockedUntil: now + PAUSE_LOCK_MS, played: true };
  if (state.phase === 'playing') return { ...toggled, phase: 'paused' };
  return { ...toggled, phase: 'playing', wakeAt: now + state.stepMs };
}

function countDown({ wakeAt, ...state }: SnakeState, count: number, now: number): SnakeState {
  if (count === 0) return { ...state, done: true };
  return { ...state, phase: 'countdown', count, scores: [state.score], wakeAt: now + COUNT_MS };
}

export const snake: Game<SnakeState, Options> = {
  id: 'snake',
  name: 'Snake',
  version: 1,
  options,
  variants: ['classic', 'gentle'],
  realTime: true,
  needs: () => ({ oled: [128, 64], buttons: [...Object.keys(STRIDES), 'restart', 'pause'] }),
  variant: ({ pace }) => pace,

  start(context) {
    const body = [cellAt(16, 8), cellAt(15, 8), cellAt(14, 8)];
    const food = placeFood(body, context);
    return {
      phase: 'playing',
      body,
      length: body.length,
      heading: 'right',
      turns: [],
      foods: [food, placeFood([...body, food], context)],
      score: 0,
      stepMs: FIRST_STEP_MS,
      pauseLockedUntil: 0,
      count: 0,
      played: false,
      wakeAt: FIRST_STEP_MS,
    };
  },

  update(state, input, context) {
    const { now } = context;
    if (state.phase === 'countdown') return input.type === 'timer' ? countDown(state, state.count - 1, now) : state;
    if (input.type === 'timer') return step(state, context);
    if (input.type !== 'press') return state;
    if (input.button === 'restart') return countDown(state, COUNT_FROM, now);
    if (input.button === 'pause') return togglePause(state, now);
    return isHeading(input.button) ? turn(state, input.button) : state;
  },

  view: (state, _seat, { options }) => ({ oled: (screen) => draw(screen, state, textsIn(options.language)) }),
  standing: ({ score }) => [score],
  played: ({ played }) => played,
  // A snake that stood still at each bite could not be steered, so only its score waits.
  meanwhile: (state, { score }) => ({ ...state, score }),
};
