import type { Frame, Step } from '@arcade/engine';
import { beatMsOf, type Colour, COLOURS, FLASH_MS, GAP_MS, type SensoState } from './state';

const HERTZ: Record<Colour, number> = { red: 523, yellow: 587, green: 659, blue: 698 };
const WRONG_HERTZ = 131;
const WRONG_MS = 1000;
const FANFARE: Step[] = [
  [880, 200, 100],
  [988, 200, 100],
  [1047, 750, 1250],
];
const RUNNING_LIGHT = [...COLOURS, ...COLOURS.toReversed()].map((colour): Step<Colour[]> => [[colour], 200]);
const RUNNING_LAPS = 10;

const ECHO = Object.fromEntries(
  COLOURS.map((colour) => [colour, { leds: [colour], hertz: HERTZ[colour], ms: FLASH_MS }]),
);

const lengthOf = (steps: Step<unknown>[]): number => steps.reduce((sum, [, ms, restMs = 0]) => sum + ms + restMs, 0);

/** How long the shows that close a round or a match last. */
export const CLOSING_MS = {
  wrong: WRONG_MS + GAP_MS,
  fanfare: lengthOf(FANFARE),
  victory: lengthOf(RUNNING_LIGHT) * RUNNING_LAPS,
};

export function view(state: SensoState): Frame {
  const { since, sequence, repeated, answered } = state;
  switch (state.phase) {
    case 'waiting':
      return { leds: { on: COLOURS } };
    case 'dark':
      return {};
    case 'showing': {
      const shown = sequence.slice(0, repeated + 1);
      return {
        leds: { show: { since, steps: shown.map((colour) => [[colour], beatMsOf(state), GAP_MS]) } },
        sound: { since, steps: shown.map((colour) => [HERTZ[colour], beatMsOf(state), GAP_MS]) },
      };
    }
    case 'answering':
      return { echo: ECHO };
    case 'wrong':
      return {
        leds: { on: COLOURS, show: { since, steps: [[sequence.slice(answered, answered + 1), WRONG_MS, GAP_MS]] } },
        sound: { since, steps: [[WRONG_HERTZ, WRONG_MS]] },
      };
    case 'fanfare':
      return { leds: { on: COLOURS }, sound: { since, steps: FANFARE } };
    case 'victory':
      return { leds: { on: COLOURS, show: { since, steps: RUNNING_LIGHT, repeat: RUNNING_LAPS } } };
  }
}
