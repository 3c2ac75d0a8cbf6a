import type { Show } from '@arcade/protocol';
import type { Screen } from './drawing/screen';
import type { Json } from './game';

/** An LED by its name, or a grid's LED by its cell. One that the box lacks is left out. */
export type Led = string | number;

/** Stands for all the LEDs that a box has. */
export const EVERY_LED = '*';

/** Feedback that a box gives the instant a button goes down. */
export interface Echo {
  leds?: readonly Led[];
  hertz?: number;
  /** Without it, the feedback lasts while the button is held. */
  ms?: number;
}

/**
 * Everything that a player should see and hear. Whatever is left out is dark or silent.
 * A show is stamped with the match time at which it began, so it stays the same from frame to frame.
 */
export interface Frame {
  /** `show` plays first, if there is one; then `on` stays lit. */
  leds?: { on?: readonly Led[]; show?: Show<readonly Led[]> };
  /** Steps of `[hertz, ms, silentMs]`. */
  sound?: Omit<Show, 'repeat'>;
  lcd?: readonly string[];
  /** Draws on a dark screen of 128 by 64 pixels. */
  oled?: (screen: Screen) => void;
  echo?: Readonly<Record<string, Echo>>;
  /** For boxes that can draw more than their parts show, such as a browser's board. */
  scene?: Json;
  /** In place of `lcd` in a browser, which draws the scene and so has no real pieces to be told about. */
  sceneLcd?: readonly string[];
}

/** The same frame without a sound. */
export function muted({ sound, echo, ...frame }: Frame): Frame {
  if (!echo) return frame;
  const silent = Object.entries(echo).map(([button, { hertz, ...rest }]) => [button, rest] as const);
  return { ...frame, echo: Object.fromEntries(silent) };
}
