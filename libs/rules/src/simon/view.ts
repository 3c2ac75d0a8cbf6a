import type { Frame, Step } from '@arcade/engine';
import { type BoxLanguage, textsIn } from '@arcade/engine/texts';
import { type Colour, COLOURS, DARK_MS, LIT_MS, type SimonState } from './state';

const HERTZ: Record<Colour, number> = { blue: 209, yellow: 252, red: 310 };
const TUNES: Record<'turn' | 'right' | 'wrong', Step[]> = {
  turn: [[880, 150]],
  right: [
    [523, 200],
    [1047, 400],
  ],
  wrong: [[131, 1000]],
};

interface Settings {
  language: BoxLanguage;
  colours: number;
}

export function view({ phase, since, sequence }: SimonState, { language, colours }: Settings, best: number): Frame {
  const texts = textsIn(language);
  if (phase === 'start') return { lcd: texts.lines('simon.start', { score: best }) };

  const advice = phase === 'decided' ? 'turn' : phase;
  const lcd = [texts.line('simon.level', { level: sequence.length }), texts.line(`simon.${advice}`)];
  switch (phase) {
    case 'show':
      return {
        lcd,
        leds: { show: { since, steps: sequence.map((colour) => [[colour], LIT_MS, DARK_MS]) } },
        sound: { since, steps: sequence.map((colour) => [HERTZ[colour], LIT_MS, DARK_MS]) },
      };
    case 'turn':
      return { lcd, sound: { since, steps: TUNES.turn }, echo: echoOf(COLOURS.slice(0, colours)) };
    case 'right':
    case 'wrong':
      return { lcd, sound: { since, steps: TUNES[phase] } };
    case 'decided':
    case 'over':
      return { lcd };
  }
}

function echoOf(colours: Colour[]): Frame['echo'] {
  return Object.fromEntries(colours.map((colour) => [colour, { leds: [colour], hertz: HERTZ[colour] }]));
}
