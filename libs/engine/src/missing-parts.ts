import type { Needs, Parts } from '@arcade/protocol';

const ORDINALS = ['', 'second ', 'third ', 'fourth '];

/** What a box lacks of what a game needs, in words: `OLED`, `button "up"`, `third LED`. */
export function missingParts(has: Parts, needs: Needs): string[] {
  const named = (kind: string, wanted: string[] = [], present: string[] = []): string[] =>
    wanted.filter((name) => !present.includes(name)).map((name) => `${kind} "${name}"`);
  const counted = (kind: string, wanted: string[] = [], present: string[] = []): string[] =>
    present.length < wanted.length ? [`${ORDINALS[present.length] ?? 'further '}${kind}`] : [];
  const lacking = needs.anyNames ? counted : named;
  const leds = needs.displayForLeds && (has.lcd ?? has.oled) ? [] : needs.leds;
  const lcdFits = has.lcd && needs.lcd && has.lcd[0] >= needs.lcd[0] && has.lcd[1] >= needs.lcd[1];
  return [
    ...(needs.oled && needs.oled.join() !== has.oled?.join()
      ? [has.oled ? `${needs.oled.join('x')} OLED` : 'OLED']
      : []),
    ...(needs.lcd && !lcdFits ? [`${needs.lcd.join('x')} LCD`] : []),
    ...(needs.grid && needs.grid.join() !== has.grid?.join() ? [`${needs.grid.join('x')} grid`] : []),
    ...(needs.buzzer && !has.buzzer ? ['buzzer'] : []),
    ...lacking('button', needs.buttons, has.buttons),
    ...lacking('LED', leds, has.leds),
    ...named('sensor', needs.sensors, has.sensors),
  ];
}
