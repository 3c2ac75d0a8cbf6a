import { type ManySeatGame, type Progress, z } from '@arcade/engine';

interface State extends Progress {
  taps: number[];
}

/** For any number of seats: a point for each press, until someone presses `stop`. */
export const tally: ManySeatGame<State, { alone: boolean }> = {
  id: 'tally',
  name: 'Tally',
  version: 1,
  options: z.strictObject({ alone: z.boolean().default(false) }),
  variants: ['classic'],
  maxSeats: 200,
  allowsOpponent: ({ alone }) => !alone,
  needs: () => ({ buttons: ['tap', 'stop'], lcd: [16, 2] }),
  variant: () => 'classic',
  start: ({ seats }) => ({ taps: Array<number>(seats).fill(0) }),
  update(state, input, { now }) {
    if (input.type === 'timer') return { ...state, done: true };
    if (input.type !== 'press' || state.scores) return state;
    if (input.button === 'stop') return { ...state, scores: state.taps, wakeAt: now + 1000 };
    return { taps: state.taps.map((taps, seat) => taps + Number(seat === input.seat)) };
  },
  view: ({ taps, scores }, seat) => ({ lcd: [scores ? 'Over' : 'Tap', String(taps[seat])] }),
  standing: ({ taps }) => taps,
};

export default tally;
