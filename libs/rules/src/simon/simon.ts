import { type Context, type Game, z } from '@arcade/engine';
import { boxLanguageOption } from '@arcade/engine/texts';
import { pick } from '../pick';
import { type Colour, COLOURS, DARK_MS, LIT_MS, type SimonState } from './state';
import { view } from './view';

const LAST_LEVEL = 10;
const LONGEST_HOLD_MS = 1000;
const MESSAGE_MS = 5000;

const options = z.strictObject({
  colours: z.literal([2, 3]).default(2).describe('Yellow and blue, or those and red'),
  language: boxLanguageOption,
  best: z
    .enum(['boot', 'box', 'fleet'])
    .default('boot')
    .describe("The best score on the start screen: since the box booted, the box's record or the fleet's"),
});
type Options = z.infer<typeof options>;

const coloursOf = ({ colours }: Options): Colour[] => COLOURS.slice(0, colours);
const isRepeated = ({ sequence, answered }: SimonState): boolean => answered === sequence.length;
const levelsCompleted = (state: SimonState): number => state.sequence.length - (isRepeated(state) ? 0 : 1);

function nextLevel(state: SimonState, { now, options, random }: Context<Options>): SimonState {
  const sequence = [...state.sequence, pick(coloursOf(options), random)];
  return { phase: 'show', since: now, sequence, answered: 0, wakeAt: now + sequence.length * (LIT_MS + DARK_MS) };
}

function answer(state: SimonState, colour: Colour, now: number): SimonState {
  const isRight = colour === state.sequence[state.answered];
  const next = { ...state, held: colour, answered: state.answered + (isRight ? 1 : 0) };
  return isRight && !isRepeated(next) ? next : { ...next, phase: 'decided', wakeAt: now + LONGEST_HOLD_MS };
}

function verdict({ held, ...state }: SimonState, now: number): SimonState {
  const phase = isRepeated(state) ? 'right' : 'wrong';
  const next: SimonState = { ...state, phase, since: now, wakeAt: now + MESSAGE_MS };
  return phase === 'wrong' || state.answered === LAST_LEVEL ? { ...next, scores: [levelsCompleted(state)] } : next;
}

function wake({ wakeAt, ...state }: SimonState, context: Context<Options>): SimonState {
  const { now } = context;
  if (state.phase === 'show') return { ...state, phase: 'turn', since: now };
  if (state.phase === 'decided') return verdict(state, now);
  if (state.phase === 'over') return { ...state, done: true };
  return state.scores ? { ...state, phase: 'over', since: now, wakeAt: now + MESSAGE_MS } : nextLevel(state, context);
}

export const simon: Game<SimonState, Options> = {
  id: 'simon',
  name: 'Simon',
  version: 1,
  options,
  variants: ['2', '3'],
  needs: (options) => ({ buttons: coloursOf(options), leds: coloursOf(options), lcd: [16, 2] }),
  variant: ({ colours }) => String(colours),
  best: ({ best }) => best,

  start: () => ({ phase: 'start', since: 0, sequence: [], answered: 0 }),

  update(state, input, context) {
    if (input.type === 'timer') return wake(state, context);
    if (input.type === 'release' && input.button === state.held) {
      const { held, ...released } = state;
      return state.phase === 'decided' ? verdict(state, context.now) : released;
    }
    const colour = input.type === 'press' && coloursOf(context.options).find((name) => name === input.button);
    if (colour && state.phase === 'start') return nextLevel(state, context);
    return colour && state.phase === 'turn' ? answer(state, colour, context.now) : state;
  },

  view: (state, _seat, { options, best }) => view(state, options, best),
  standing: (state) => [levelsCompleted(state)],
};
