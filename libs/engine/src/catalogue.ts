import type { Parts } from '@arcade/protocol';
import type { Game } from './game';

/** What a box lacks of what a game needs, in words: `OLED`, `button "up"`. */
export function missingParts(has: Parts, needs: Parts): string[] {
  const named = (kind: string, wanted: string[] = [], present: string[] = []): string[] =>
    wanted.filter((name) => !present.includes(name)).map((name) => `${kind} "${name}"`);
  const lcdFits = has.lcd && needs.lcd && has.lcd[0] >= needs.lcd[0] && has.lcd[1] >= needs.lcd[1];
  return [
    ...(needs.oled && needs.oled.join() !== has.oled?.join()
      ? [has.oled ? `${needs.oled.join('x')} OLED` : 'OLED']
      : []),
    ...(needs.lcd && !lcdFits ? [`${needs.lcd.join('x')} LCD`] : []),
    ...(needs.grid && needs.grid.join() !== has.grid?.join() ? [`${needs.grid.join('x')} grid`] : []),
    ...(needs.buzzer && !has.buzzer ? ['buzzer'] : []),
    ...named('button', needs.buttons, has.buttons),
    ...named('LED', needs.leds, has.leds),
    ...named('sensor', needs.sensors, has.sensors),
  ];
}

/** The games that an arcade runs, in the order in which they are offered to a box. */
export class Catalogue {
  /** @param modules For each game that a user added, by id: its rules as one self-contained ES module. */
  constructor(
    readonly games: readonly Game[],
    readonly modules: ReadonlyMap<string, string> = new Map(),
  ) {}

  get ids(): string[] {
    return this.games.map((game) => game.id);
  }

  find(id: string | null | undefined): Game | undefined {
    return this.games.find((game) => game.id === id);
  }

  /** The games that a box with these parts can play with their default options. */
  fitting(parts: Parts): Game[] {
    return this.games.filter((game) => missingParts(parts, game.needs(game.options.parse({}))).length === 0);
  }
}
