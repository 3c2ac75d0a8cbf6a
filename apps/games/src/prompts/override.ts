import type { Frame } from '@arcade/engine';
import type { Texts } from '@arcade/engine/texts';
import type { Override } from '@arcade/service';
import { notice } from '../cabinet/notices';
import type { Prompt } from './prompt';

const BLINK_MS = 200;
const TONE_MS = 400;

/** Shows something in front of all else: Identify, a step of the wiring test, or why a match was won. */
export function overridePrompt(
  { leds = [], blink, hertz, lines = [], text, button = '' }: Override,
  since: number,
  endsAt: number,
): Prompt {
  const signals: Frame = {
    leds: blink ? { show: { since, steps: [[leds, BLINK_MS, BLINK_MS]], repeat: 0 } } : { on: leds },
    sound: hertz
      ? {
          since,
          steps: [
            [hertz, TONE_MS, BLINK_MS],
            [hertz, TONE_MS],
          ],
        }
      : undefined,
  };
  const frame = (texts: Texts): Frame => ({
    ...notice(text ? texts.lines(text, { button: texts.line('button', { button }) }) : lines),
    ...signals,
  });
  return { endsAt, wakeAt: endsAt, frame, show() {}, button() {}, advance() {} };
}
