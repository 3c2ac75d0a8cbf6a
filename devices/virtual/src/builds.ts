import type { Parts } from '@arcade/protocol';

/** The parts of the usual box for each built-in game. */
export const BUILDS = {
  simon: {
    buttons: ['yellow', 'blue', 'red'],
    leds: ['yellow', 'blue', 'red'],
    buzzer: true,
    lcd: [16, 2],
    echo: true,
  },
  senso: {
    buttons: ['red', 'yellow', 'green', 'blue'],
    leds: ['red', 'yellow', 'green', 'blue'],
    buzzer: true,
    echo: true,
  },
  snake: { buttons: ['up', 'down', 'left', 'right', 'restart', 'pause'], oled: [128, 64] },
  pong: { buttons: ['up', 'down'], oled: [128, 64], buzzer: true },
  seega: { grid: [5, 5], leds: ['green', 'red'], lcd: [16, 2], scene: true },
} satisfies Record<string, Parts>;
