import type { Frame } from '@arcade/engine';
import type { Override } from '@arcade/service';
import { notice } from '../cabinet/notices';
import type { Prompt } from './prompt';

const BLINK_MS = 200;
const TONE_MS = 400;

/** Shows what the operator's console asks for: Identify, or a step of the wiring test. */
export function overridePrompt(
  { leds = [], blink, hertz, lines = [] }: Override,
  since: number,
  endsAt: number,
): Prompt {
  const frame: Frame = {
    ...notice(lines),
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
  return { endsAt, wakeAt: endsAt, frame: () => frame, show() {}, button() {}, advance() {} };
}
