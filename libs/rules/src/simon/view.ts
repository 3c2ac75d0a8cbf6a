import type { Frame, Language, Step } from '@arcade/engine';
import { type Colour, COLOURS, DARK_MS, LIT_MS, type SimonState } from './state';

const TEXTS = {
  en: {
    title: 'Simon',
    best: 'Best',
    level: 'Level',
    show: 'Watch',
    turn: 'Your turn',
    right: 'Well done',
    wrong: 'Wrong',
    over: 'Game over',
  },
  fr: {
    title: 'Simon le jeu',
    best: 'Meilleur',
    level: 'Niveau',
    show: 'Mémorise',
    turn: 'Votre tour',
    right: 'Bravo',
    wrong: 'Erreur',
    over: 'Partie terminée',
  },
} satisfies Record<Language, object>;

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
  language: Language;
  colours: number;
}

export function view({ phase, since, sequence }: SimonState, { language, colours }: Settings, best: number): Frame {
  const texts = TEXTS[language];
  if (phase === 'start') return { lcd: [texts.title, `${texts.best}: ${best}`] };

  const lcd = [`${texts.level} ${sequence.length}`, texts[phase === 'decided' ? 'turn' : phase]];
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
