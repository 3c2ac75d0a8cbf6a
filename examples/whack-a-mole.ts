import { type Context, type Game, type Progress, z } from 'arcade-fleet/engine';

const HOLES = ['red', 'yellow', 'green', 'blue'];
const LIVES = 3;
const GAME_OVER_MS = 4000;

interface State extends Progress {
  phase: 'ready' | 'hiding' | 'up' | 'over';
  mole: string;
  score: number;
  lives: number;
  beep?: { hertz: number; at: number };
}

function hide(state: State, { now, random }: Context): State {
  return { ...state, phase: 'hiding', wakeAt: now + 400 + random(800) };
}

function popUp(state: State, { now, random }: Context): State {
  const upMs = Math.max(1200 - state.score * 30, 300);
  return { ...state, phase: 'up', mole: HOLES[random(HOLES.length)] ?? 'red', wakeAt: now + upMs };
}

function hit(state: State, context: Context): State {
  return hide({ ...state, score: state.score + 1, beep: { hertz: 880, at: context.now } }, context);
}

function miss(state: State, context: Context): State {
  const next = { ...state, lives: state.lives - 1, beep: { hertz: 131, at: context.now } };
  if (next.lives > 0) return hide(next, context);
  return { ...next, phase: 'over', scores: [state.score], wakeAt: context.now + GAME_OVER_MS };
}

const whackAMole: Game<State> = {
  id: 'whack-a-mole',
  name: 'Whack-a-mole',
  version: 1,
  options: z.strictObject({}),
  variants: ['classic'],
  realTime: true,
  needs: () => ({ buttons: HOLES, leds: HOLES, lcd: [16, 2] }),
  variant: () => 'classic',

  start: () => ({ phase: 'ready', mole: 'red', score: 0, lives: LIVES }),

  update(state, input, context) {
    if (input.type === 'timer') {
      if (state.phase === 'over') return { ...state, done: true };
      return state.phase === 'hiding' ? popUp(state, context) : miss(state, context);
    }
    if (input.type !== 'press') return state;
    if (state.phase === 'ready') return hide(state, context);
    if (state.phase !== 'up') return state;
    return input.button === state.mole ? hit(state, context) : miss(state, context);
  },

  view({ phase, mole, score, lives, beep }) {
    if (phase === 'ready') return { lcd: ['Whack-a-mole', 'Press a button'], leds: { on: HOLES } };
    return {
      lcd: [`Score ${score}`, phase === 'over' ? 'Game over' : `Lives ${'*'.repeat(lives)}`],
      leds: { on: phase === 'up' ? [mole] : [] },
      sound: beep && { since: beep.at, steps: [[beep.hertz, 150]] },
    };
  },

  standing: ({ score }) => [score],
  isDecisive: (before, after) => after.lives < before.lives,
};

export default whackAMole;
