import type { CSSProperties } from 'react';

/** A shape is an SVG path in a square of 24, so that nobody has to tell the colours apart. */
const COLOURS = new Map([
  ['yellow', { hue: '#ffbe0b', shape: 'M12 3l10 17H2z' }],
  ['blue', { hue: '#2b7bff', shape: 'M4 4h16v16H4z' }],
  ['red', { hue: '#f5333f', shape: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0' }],
  ['green', { hue: '#19c463', shape: 'M12 1.5L22.5 12 12 22.5 1.5 12z' }],
  ['orange', { hue: '#ff7a1a', shape: 'M12 21L2 4h20z' }],
  ['purple', { hue: '#a35cff', shape: 'M7 3h10l5 9-5 9H7l-5-9z' }],
  ['white', { hue: '#dfe4ee', shape: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z' }],
]);
/** For answers on a box with arrows. */
const ARROWS = new Map([
  ['up', 'M12 3l10 11h-6v7H8v-7H2z'],
  ['down', 'M12 21L2 10h6V3h8v7h6z'],
  ['left', 'M3 12L14 2v6h7v8h-7v6z'],
  ['right', 'M21 12L10 22v-6H3V8h7V2z'],
]);
const SPARE_COLOURS = ['orange', 'purple', 'white', 'green'];
const PLAIN_HUE = '#ff7a1a';

export const shapeOf = (name: string): string | undefined => COLOURS.get(name)?.shape ?? ARROWS.get(name);

/** Answers must differ in colour, even where their buttons have none. */
export const colourOf = (name: string, place: number): string =>
  COLOURS.has(name) ? name : (SPARE_COLOURS[place % SPARE_COLOURS.length] ?? name);

/** Gives an element the `--hue` of the part that it draws. */
export const hueStyle = (name: string): CSSProperties =>
  ({ '--hue': COLOURS.get(name)?.hue ?? PLAIN_HUE }) as CSSProperties;
