import type { Parts } from '@arcade/protocol';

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
