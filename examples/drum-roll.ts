// A game for a whole room: drum on any button for ten seconds. Try it with: arcade --add-game examples/drum-roll.ts
import { EVERY_LED, type ManySeatGame, type Progress, z } from 'arcade-fleet/engine';

const DRUM_MS = 10_000;

interface State extends Progress {
  beats: number[];
}

const drumRoll: ManySeatGame<State> = {
  id: 'drum-roll',
  name: 'Drum roll',
  version: 1,
  options: z.strictObject({}),
  variants: ['alone', 'room'],
  variant: (_options, seats) => (seats > 1 ? 'room' : 'alone'),
  maxSeats: 200,
  realTime: true,
  waitsForPress: true,
  needs: () => ({ buttons: ['red'], anyNames: true }),

  start: ({ seats }) => ({ beats: Array.from({ length: seats }, () => 0), wakeAt: DRUM_MS }),

  update(state, input) {
    if (input.type === 'timer') return { ...state, scores: state.beats, done: true };
    if (input.type !== 'press') return state;
    return { ...state, beats: state.beats.map((count, seat) => (seat === input.seat ? count + 1 : count)) };
  },

  view: ({ beats }, seat) => ({ lcd: ['Drum!', `${beats[seat]} beats`], leds: { on: [EVERY_LED] } }),

  stage: ({ beats }) => ({
    title: `${beats.reduce((sum, count) => sum + count)} beats!`,
    countdown: { since: 0, until: DRUM_MS },
    seats: beats.map((count) => (count > 0 ? { mark: 'good' } : {})),
    standings: true,
  }),

  standing: ({ beats }) => beats,
};

export default drumRoll;
