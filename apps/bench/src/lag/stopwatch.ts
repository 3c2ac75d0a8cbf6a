// A game for the benchmark alone. It shows its match time, so that a box can tell what time its player is seeing.
import { type Game, type Progress, z } from 'arcade-fleet/engine';

/** As many pictures as Pong has. */
const TICK_MS = 40;

interface State extends Progress {
  shownMs: number;
  laps: number;
}

const stopwatch: Game<State> = {
  id: 'stopwatch',
  name: 'Stopwatch',
  version: 1,
  options: z.strictObject({}),
  variants: ['classic'],
  realTime: true,
  needs: () => ({ buttons: ['lap', 'stop'], lcd: [16, 2] }),
  variant: () => 'classic',
  start: () => ({ shownMs: 0, laps: 0, wakeAt: TICK_MS }),

  update(state, input, { now }) {
    if (input.type === 'timer') return { ...state, shownMs: now, wakeAt: now + TICK_MS };
    if (input.type !== 'press') return state;
    return input.button === 'lap' ? { ...state, laps: state.laps + 1 } : { ...state, done: true };
  },

  view: ({ shownMs }) => ({ lcd: [String(shownMs)] }),
  standing: () => [0],
};

export default stopwatch;
