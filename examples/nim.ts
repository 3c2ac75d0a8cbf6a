import { type Context, type Game, type Progress, type Seat, z } from 'arcade-fleet/engine';

const BUTTONS = ['one', 'two', 'three'];
const STICKS = 10;
const GAME_OVER_MS = 4000;

interface State extends Progress {
  sticks: number;
  turn: Seat;
}

function take(state: State, count: number, { now }: Context): State {
  if (count < 1 || count > state.sticks) return state;
  if (count < state.sticks) return { sticks: state.sticks - count, turn: state.turn === 0 ? 1 : 0 };
  return { ...state, sticks: 0, scores: [state.turn === 0 ? 1 : 0], wakeAt: now + GAME_OVER_MS };
}

/** The player and the computer take one to three sticks in turn. Whoever takes the last one wins. */
const nim: Game<State> = {
  id: 'nim',
  name: 'Nim',
  version: 1,
  options: z.strictObject({}),
  variants: ['classic'],
  needs: () => ({ buttons: BUTTONS, lcd: [16, 2] }),
  variant: () => 'classic',

  computer: {
    isDue: ({ turn, sticks }) => turn === 1 && sticks > 0,
    think: ({ sticks }, _setup, random) => sticks % 4 || 1 + random(3),
  },

  start: () => ({ sticks: STICKS, turn: 0 }),

  update(state, input, context) {
    if (input.type === 'timer') return { ...state, done: true };
    if (input.seat !== state.turn) return state;
    if (input.type === 'move') return take(state, Number(input.move), context);
    return input.type === 'press' ? take(state, BUTTONS.indexOf(input.button) + 1, context) : state;
  },

  view({ sticks, turn }) {
    if (sticks === 0) return { lcd: ['Game over', turn === 0 ? 'You win' : 'You lose'] };
    return { lcd: ['|'.repeat(sticks), turn === 0 ? 'Take the last!' : 'Thinking'] };
  },

  standing: () => [0],
};

export default nim;
