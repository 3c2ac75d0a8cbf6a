import { type Context, type Game, type Input, z } from '@arcade/engine';
import { boxLanguageOption, textsIn } from '@arcade/engine/texts';
import { ALL, CELL_COUNT, cellsOf, setOf } from './cells';
import { choose } from './computer';
import { after, BLACK, EMPTY_BOARD, isLegal, isOver, leadOf, other, toPlace, WHITE } from './position';
import type { SeegaState } from './state';
import { view } from './view';

/** The computer waits this long, so that a player sees their own move land before the answer. */
const COMPUTER_WAITS_MS = 300;
/** A side that has lost every piece has a clear board at once, and should still see how the match ended. */
const SHORTEST_ENDING_MS = 3000;

const options = z.strictObject({
  level: z.enum(['easy', 'hard']).default('easy').describe('How well the computer plays, when no opponent box does'),
  language: boxLanguageOption,
});
type Options = z.infer<typeof options>;
type Reading = Extract<Input, { type: 'sensor' }>;

/** The computer's answer: the cells that it changes, and the ply that it was thinking of. */
const moveSchema = z.object({ ply: z.int(), cells: z.array(z.int().min(0).lt(CELL_COUNT)) });

const standing = ({ position }: SeegaState): number[] => [leadOf(position, BLACK), leadOf(position, WHITE)];

const isComputersTurn = ({ position, scores }: SeegaState, seats: number): boolean =>
  seats === 1 && position.turn === WHITE && !scores;

function makeMove({ wakeAt, ...state }: SeegaState, change: number, { now, seats }: Context): SeegaState {
  const { pieces, turn } = state.position;
  const position = after(state.position, change);
  const cells = [...cellsOf(change & pieces[turn]), ...cellsOf(change & ~pieces[turn])];
  const captured = pieces[other(turn)] ^ position.pieces[other(turn)];
  const played = state.played || turn < seats;
  const next = { ...state, position, played, last: { seat: turn, at: now, cells, captured } };
  if (isOver(position)) return { ...next, scores: standing(next), wakeAt: now + SHORTEST_ENDING_MS };
  return isComputersTurn(next, seats) ? { ...next, wakeAt: now + COMPUTER_WAITS_MS } : next;
}

function sense(state: SeegaState, { seat, value: sensed, leftOver }: Reading, context: Context): SeegaState {
  const { position, boards } = state;
  if (sensed === boards[seat].sensed) return state;
  const board = { sensed, since: context.now };
  const next: SeegaState = { ...state, boards: seat === BLACK ? [board, boards[WHITE]] : [boards[BLACK], board] };
  if (state.scores) return doneIfCleared(next);

  // Only a piece that has just been put down makes a move. One that stood there already was captured, or was played
  // while the board was wrong or out of turn.
  const change = sensed ^ position.pieces[seat];
  const isFresh = !leftOver && (change & sensed & boards[seat].sensed) === 0;
  return position.turn === seat && isFresh && isLegal(position, change) ? makeMove(next, change, context) : next;
}

function doneIfCleared(state: SeegaState): SeegaState {
  const isCleared = state.scores && state.wakeAt === undefined && state.boards.every(({ sensed }) => sensed === 0);
  return isCleared ? { ...state, done: true } : state;
}

export const seega: Game<SeegaState, Options> = {
  id: 'seega',
  name: 'Seega',
  version: 1,
  options,
  variants: ['easy', 'hard', 'human'],
  survivesReboot: true,
  needs: () => ({ grid: [5, 5], leds: ['green', 'red'] }),
  variant: ({ level }, seats) => (seats === 2 ? 'human' : level),
  allowsOpponent: () => true,

  computer: {
    isDue: (state, { seats }) => isComputersTurn(state, seats) && state.wakeAt === undefined,
    think({ position }, { options: { level } }, random) {
      const first = choose(position, level, random);
      const second = toPlace(position) === 2 ? choose(after(position, first), level, random) : 0;
      return { ply: position.ply, cells: cellsOf(first | second) };
    },
  },

  start() {
    const board = { sensed: 0, since: 0 };
    const last: SeegaState['last'] = { seat: BLACK, at: 0, cells: [], captured: 0 };
    return { position: EMPTY_BOARD, boards: [board, board], last, played: false };
  },

  update(state, input, context) {
    if (input.type === 'timer') {
      const { wakeAt, ...woken } = state;
      return doneIfCleared(woken);
    }
    if (input.type === 'sensor') {
      const { seat, name, value } = input;
      return name === 'grid' && seat < context.seats && value === (value & ALL) ? sense(state, input, context) : state;
    }
    if (input.type !== 'move' || input.seat !== WHITE || !isComputersTurn(state, context.seats)) return state;
    const move = moveSchema.safeParse(input.move).data;
    const change = move?.ply === state.position.ply ? setOf(move.cells) : 0;
    return isLegal(state.position, change) ? makeMove(state, change, context) : state;
  },

  view: (state, seat, { options, seats }) => view(state, seat, seats, textsIn(options.language)),
  standing,
  played: ({ played }) => played,
  // The sides take turns, so no late move of one can undo the other's.
  meanwhile: (state) => state,
};
