// What the wiring test asks. Buttons come first, so that the answers about LEDs can be trusted or corrected.
import { cellCount, type Parts } from '@arcade/protocol';
import type { WiringFinding } from '@arcade/protocol/http/wiring';
import type { Override } from '@arcade/service';

const TEST_HERTZ = 880;

export const NONE = 'none';
export const YES = 'yes';
export const SKIP = 'skip';
/** The answer that names the part which responded. */
export const saw = (name: string): string => `saw:${name}`;

export interface Step {
  part: WiringFinding['part'];
  name: string | null;
  /** For the console, where it must not give away which LED should be lit. */
  prompt: string;
  show: Override;
  choices: { answer: string; label: string }[];
}

/** Cells are numbered from 1 for people. */
export const cellName = (cell: number): string => String(cell + 1);

export function stepsFor(parts: Parts): Step[] {
  const { buttons = [], leds = [] } = parts;
  const skip = { answer: SKIP, label: 'Skip' };
  const yesOrNo = [{ answer: YES, label: 'Yes' }, { answer: NONE, label: 'No' }, skip];
  const ifSo = buttons.length > 0 ? ' If so, press any button.' : '';
  const question = (part: Step['part'], prompt: string, show: Override): Step[] =>
    parts[part as keyof Parts] ? [{ part, name: null, prompt: prompt + ifSo, show, choices: yesOrNo }] : [];
  const readable = { text: 'wiring.display' } as const;

  return [
    ...buttons.map<Step>((name) => ({
      part: 'button',
      name,
      prompt: `Press the "${name}" button.`,
      show: { text: 'wiring.button', button: name },
      choices: [{ answer: NONE, label: 'Nothing happens' }, skip],
    })),
    ...leds.map<Step>((name) => ({
      part: 'led',
      name,
      prompt: buttons.includes(name) ? 'Press the button of the LED that is lit.' : 'Which LED is lit?',
      show: { leds: [name], text: buttons.includes(name) ? 'wiring.ledButton' : 'wiring.led' },
      choices: [...leds.map((led) => ({ answer: saw(led), label: led })), { answer: NONE, label: 'None is lit' }, skip],
    })),
    ...Array.from({ length: cellCount(parts) }, (_, cell): Step => ({
      part: 'cell',
      name: cellName(cell),
      prompt: 'Put a piece on the cell that is lit, or lift the one that is there.',
      show: { leds: [cell], text: 'wiring.cell' },
      choices: [{ answer: NONE, label: 'None is lit' }, { answer: YES, label: 'Nothing happens' }, skip],
    })),
    ...question('buzzer', 'Do you hear beeps?', { hertz: TEST_HERTZ, text: 'wiring.buzzer' }),
    ...question('lcd', 'Can you read the LCD?', readable),
    ...question('oled', 'Can you read the OLED?', readable),
  ];
}
