import type { Context, ManySeatGame } from '@arcade/engine';
import { QUIZ_GAME } from './questions';
import { forEachSeat, MAX_SEATS, withSeat } from '../room';
import { sheet } from './sheet';
import { type Options, options, pointsFor, type QuizState, stepOf } from './state';
import { stage, view } from './view';

/** The last player sees their choice go in before it is judged. */
const AFTER_LAST_ANSWER_MS = 800;

function ask({ past, totals }: Pick<QuizState, 'past' | 'totals'>, context: Context<Options, number>): QuizState {
  const { now, seats, options } = context;
  const picks = forEachSeat(seats, null);
  return {
    phase: 'ask',
    since: now,
    index: past.length,
    picks,
    busy: seats,
    past,
    totals,
    wakeAt: now + options.seconds * 1000,
  };
}

function answer(state: QuizState, seat: number, button: string, { now, options }: Context<Options, number>): QuizState {
  const chosen = options.buttons.indexOf(button);
  if (state.picks[seat] !== null || options.questions[state.index]?.answers[chosen] === undefined) return state;
  const next: QuizState = {
    ...state,
    picks: withSeat(state.picks, seat, [chosen, now - state.since]),
    busy: state.busy - 1,
  };
  return next.busy > 0 ? next : { ...next, wakeAt: Math.min(state.wakeAt ?? now, now + AFTER_LAST_ANSWER_MS) };
}

function goOn({ wakeAt, ...state }: QuizState, context: Context<Options, number>): QuizState {
  const { now, options } = context;
  if (state.phase === 'reveal')
    return state.past.length < options.questions.length
      ? ask(state, context)
      : { ...state, scores: state.totals, done: true };
  const totals = state.picks.map((pick, seat) => (state.totals[seat] ?? 0) + pointsFor(pick, state.index, options));
  return { ...state, phase: 'reveal', since: now, past: [...state.past, state.picks], totals };
}

export const quiz: ManySeatGame<QuizState, Options> = {
  id: QUIZ_GAME,
  name: 'Quiz',
  version: 1,
  options,
  variants: ['alone', 'room'],
  maxSeats: MAX_SEATS,
  survivesReboot: true,
  onlyInRooms: true,
  hasSecrets: true,
  needs: ({ buttons, questions }) => ({
    buttons: buttons.slice(0, Math.max(2, ...questions.map(({ answers }) => answers.length))),
    anyNames: true,
  }),
  variant: (_options, seats) => (seats > 1 ? 'room' : 'alone'),

  start: (context) => ask({ past: [], totals: forEachSeat(context.seats, 0) }, context),

  update(state, input, context) {
    if (input.type === 'timer' || (input.type === 'move' && input.move === stepOf(state))) return goOn(state, context);
    return input.type === 'press' && state.phase === 'ask' ? answer(state, input.seat, input.button, context) : state;
  },

  view,
  stage,
  sheet,
  standing: ({ totals }) => totals,
  // Even if nobody has scored, an answer that has been shown cannot be unseen.
  isDecisive: (before, after) => before.phase === 'ask' && after.phase === 'reveal',
};
