import type { Parts } from '@arcade/protocol';
import type { WiringFinding, WiringTestInfo } from '@arcade/protocol/http/wiring';
import { dateAt } from '../clock';
import { Refusal } from '@arcade/service/http/refusal';
import { cellName, NONE, saw, SKIP, type Step, stepsFor, YES } from './steps';

export const STEP_MS = 20_000;

const PART_NAMES = {
  button: 'Button',
  led: 'LED',
  cell: 'Cell',
  buzzer: 'The buzzer',
  lcd: 'The LCD',
  oled: 'The OLED',
};

const titleOf = ({ part, name }: Step): string =>
  [PART_NAMES[part], name && (part === 'cell' ? name : `"${name}"`)].filter(Boolean).join(' ');

/** One run of the wiring test, on times of `performance.now()` that are passed in. */
export class Walkthrough {
  private readonly steps: Step[];
  private readonly findings: WiringFinding[] = [];
  /** For each name that the box has reported, the button that the person was in fact pressing. */
  private readonly realButtons = new Map<string, string>();
  private isInterrupted = false;
  private endsAt: number;
  private untouched: number;

  /** @param grid Where pieces stand as the test begins. */
  constructor(
    parts: Parts,
    now: number,
    private grid = 0,
  ) {
    this.steps = stepsFor(parts);
    this.untouched = grid;
    this.endsAt = now + STEP_MS;
  }

  get step(): Step | undefined {
    return this.isInterrupted ? undefined : this.steps[this.findings.length];
  }

  get info(): WiringTestInfo {
    const { step, findings } = this;
    const endsAt = new Date(dateAt(this.endsAt)).toISOString();
    return {
      state: step ? 'running' : this.isInterrupted ? 'interrupted' : 'finished',
      steps: this.steps.length,
      step: step
        ? { index: findings.length, part: step.part, prompt: step.prompt, choices: step.choices, endsAt }
        : null,
      findings,
    };
  }

  pressed(button: string, now: number): void {
    const { part, name } = this.step ?? {};
    if (!part || part === 'cell') return;
    if (part === 'button' && name && !this.realButtons.has(button)) this.realButtons.set(button, name);
    this.settle(name ? saw(part === 'led' ? (this.realButtons.get(button) ?? button) : button) : YES, now);
  }

  /** Setting a piece down answers, and so does lifting one that stood on the lit cell before the test began. */
  sensed(grid: number, now: number): void {
    const placed = grid & ~this.grid;
    const lifted = this.untouched & ~grid;
    this.grid = grid;
    this.untouched &= grid;
    const cell = this.step?.part === 'cell' ? this.step.show.leds?.[0] : undefined;
    if (typeof cell !== 'number') return;
    if ((placed | lifted) & (1 << cell)) this.settle(saw(cellName(cell)), now);
    else if (placed) this.settle(saw(cellName(Math.floor(Math.log2(placed)))), now);
  }

  answer(index: number, answer: string, now: number): void {
    const choices = this.step?.choices.map((choice) => choice.answer);
    if (!choices || index !== this.findings.length)
      throw new Refusal(409, `The test is not at step ${index}. Look at it again.`);
    if (!choices.includes(answer))
      throw new Refusal(400, `This step has no answer "${answer}". It has: ${choices.join(', ')}.`);
    this.settle(answer, now);
  }

  /** Silence means a dead part only where a working button could have answered. */
  tick(now: number): void {
    const { step } = this;
    if (!step || now < this.endsAt) return;
    const working = [...this.realButtons.values()];
    const couldAnswer = step.name === null ? working.length > 0 : step.part === 'led' && working.includes(step.name);
    this.settle(step.part === 'button' || couldAnswer ? NONE : SKIP, now);
  }

  interrupt(): void {
    if (this.step) this.isInterrupted = true;
  }

  private settle(answer: string, now: number): void {
    const { step } = this;
    if (!step) return;
    const [verdict, words] = judge(step, answer);
    this.findings.push({ part: step.part, name: step.name, verdict, message: `${titleOf(step)} ${words}.` });
    this.endsAt = now + STEP_MS;
  }
}

function judge({ part, name }: Step, answer: string): [WiringFinding['verdict'], string] {
  if (answer === SKIP) return ['untested', 'was not tested'];
  if (part === 'cell' && answer === YES) return ['dead', 'has a dead sensor: it lights, but feels no piece'];
  if (answer === (name === null ? YES : saw(name))) return ['ok', 'works'];
  if (answer === NONE) {
    const symptoms = {
      button: 'is dead: no press came. Check its pin and its wire to ground',
      led: 'is dead: it stayed dark. Check its pin, its resistor and which way round it is',
      cell: 'has a dead LED: it stayed dark',
      buzzer: 'is dead: it made no tone. Check its pin, and that it is a passive buzzer',
      lcd: 'is dead: it could not be read. Check its contrast screw, and SDA and SCL',
      oled: 'is dead: it could not be read. Check SDA, SCL and its address',
    };
    return ['dead', symptoms[part]];
  }
  const other = answer.slice(saw('').length);
  if (part === 'button') return ['swapped', `is swapped: it comes in as "${other}"`];
  if (part === 'led') return ['swapped', `is swapped: "${other}" lights in its place`];
  return ['swapped', `is swapped: its LED led to the sensor of cell ${other}`];
}
