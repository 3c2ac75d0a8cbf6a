import { type Context, type Game, z } from '@arcade/engine';
import { boxLanguageOption } from '@arcade/engine/texts';
import { pick } from '../pick';
import { beatMsOf, COLOURS, FLASH_MS, GAP_MS, ROUNDS, type SensoState, SEQUENCE_LENGTH } from './state';
import { CLOSING_MS, view } from './view';

const options = z.strictObject({ language: boxLanguageOption });

const scoreOf = ({ round, repeated }: SensoState): number => round * SEQUENCE_LENGTH + repeated;

function waiting(round: number, now: number): SensoState {
  return { phase: 'waiting', since: now, round, sequence: [], repeated: 0, answered: 0 };
}

function enter(state: SensoState, phase: SensoState['phase'], now: number, ms: number): SensoState {
  return { ...state, phase, since: now, wakeAt: now + ms };
}

function beginRound(state: SensoState, { now, random, debug }: Context): SensoState {
  const sequence = Array.from({ length: SEQUENCE_LENGTH }, () => pick(COLOURS, random));
  debug(`Senso round ${state.round + 1}: ${sequence.join(' ')}`);
  return enter({ ...state, sequence }, 'dark', now, beatMsOf(state));
}

function answer(state: SensoState, button: string, now: number): SensoState {
  if (button !== state.sequence[state.answered]) {
    return enter({ ...state, scores: [scoreOf(state)] }, 'wrong', now, CLOSING_MS.wrong);
  }
  if (state.answered < state.repeated) return { ...state, answered: state.answered + 1 };

  const next = enter({ ...state, repeated: state.repeated + 1 }, 'dark', now, FLASH_MS + GAP_MS + beatMsOf(state));
  return scoreOf(next) === ROUNDS * SEQUENCE_LENGTH ? { ...next, scores: [scoreOf(next)] } : next;
}

function wake({ wakeAt, ...state }: SensoState, now: number): SensoState {
  switch (state.phase) {
    case 'dark':
      if (state.repeated === SEQUENCE_LENGTH) return enter(state, 'fanfare', now, CLOSING_MS.fanfare);
      return enter(state, 'showing', now, (state.repeated + 1) * (beatMsOf(state) + GAP_MS));
    case 'showing':
      return { ...state, phase: 'answering', since: now, answered: 0 };
    case 'fanfare':
      return state.scores ? enter(state, 'victory', now, CLOSING_MS.victory) : waiting(state.round + 1, now);
    default:
      return { ...state, done: true };
  }
}

export const senso: Game<SensoState, z.infer<typeof options>> = {
  id: 'senso',
  name: 'Senso',
  version: 1,
  options,
  variants: ['classic'],
  needs: () => ({ buttons: [...COLOURS], leds: [...COLOURS] }),
  variant: () => 'classic',

  start: () => waiting(0, 0),

  update(state, input, context) {
    if (input.type === 'timer') return wake(state, context.now);
    if (input.type !== 'press' || !COLOURS.some((colour) => colour === input.button)) return state;
    if (state.phase === 'waiting') return beginRound(state, context);
    return state.phase === 'answering' ? answer(state, input.button, context.now) : state;
  },

  view,
  standing: (state) => [scoreOf(state)],
};
