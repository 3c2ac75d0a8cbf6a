import type { Parts } from '@arcade/protocol';
import type { WiringFinding, WiringTestInfo } from '@arcade/protocol/http/wiring';
import { dateAt } from '../clock';
import { problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';
import { cellName, NONE, saw, SKIP, type Step, stepsFor, YES } from './steps';

export const STEP_MS = 20_000;
/** The same button again within this time is a double press, or a bounce. */
const DOUBLE_PRESS_MS = 1000;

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
  private findings: WiringFinding[] = [];
  private lastPress: { button: string; at: number; wasRepeat: boolean } | undefined;
  private isInterrupted = false;
  private endsAt: number;
  private untouched: number;

  /** @param grid Where pieces stand as the test begins. */
  constructor(
    private readonly parts: Parts,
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
        ? {
            index: findings.length,
            part: step.part,
            button: step.part === 'button' ? step.name : null,
            takesPress: this.takesPress(step),
            prompt: step.prompt,
            choices: step.choices,
            endsAt,
          }
        : null,
      findings,
    };
  }

  pressed(button: string, now: number): void {
    const { part, name } = this.step ?? {};
    if (!part || part === 'cell') return;
    const meant = part === 'led' ? (this.realButtons().get(button) ?? button) : button;
    const last = this.lastPress;
    // Two buttons on one pin look like a double press too, so a part is blamed only if the press comes yet again.
    const isRepeat =
      button === last?.button && meant !== name && (now - last.at < DOUBLE_PRESS_MS || (!!name && !last.wasRepeat));
    this.lastPress = { button, at: isRepeat ? last.at : now, wasRepeat: isRepeat };
    if (!isRepeat) this.settle(name ? saw(meant) : YES, now);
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
      throw new Refusal(409, `The test is not at step ${index}. Look at it again.`, problem('wiring.moved-on'));
    if (!choices.includes(answer))
      throw new Refusal(400, `This step has no answer "${answer}". It has: ${choices.join(', ')}.`);
    this.settle(answer, now);
  }

  /** Asks an earlier step again, even of a test that has ended. */
  goBackTo(index: number, now: number): void {
    if (index > this.findings.length || index >= this.steps.length)
      throw new Refusal(409, `The test has not come to step ${index}. Look at it again.`, problem('wiring.moved-on'));
    this.findings = this.findings.slice(0, index);
    this.isInterrupted = false;
    this.lastPress = undefined;
    this.endsAt = now + STEP_MS;
  }

  /** Silence means a dead part only where a working button could have answered. */
  tick(now: number): void {
    const { step } = this;
    if (!step || now < this.endsAt) return;
    const working = [...this.realButtons().values()];
    const couldAnswer = step.name === null ? working.length > 0 : step.part === 'led' && working.includes(step.name);
    this.settle(step.part === 'button' || couldAnswer ? NONE : SKIP, now);
  }

  interrupt(): void {
    if (this.step) this.isInterrupted = true;
  }

  private takesPress({ part, name }: Step): boolean {
    const { buttons = [] } = this.parts;
    return name === null ? buttons.length > 0 : part !== 'cell' && buttons.includes(name);
  }

  /** For each name that the box has reported, the button that the person was in fact pressing. */
  private realButtons(): Map<string, string> {
    const real = new Map<string, string>();
    for (const { part, name, verdict, seen } of this.findings) {
      const reported = verdict === 'ok' ? name : seen;
      if (part === 'button' && name && reported && !real.has(reported)) real.set(reported, name);
    }
    return real;
  }

  private settle(answer: string, now: number): void {
    const { step } = this;
    if (!step) return;
    const [verdict, words, more] = judge(step, answer);
    this.findings.push({ part: step.part, name: step.name, verdict, ...more, message: `${titleOf(step)} ${words}.` });
    this.endsAt = now + STEP_MS;
  }
}

type Judgement = [WiringFinding['verdict'], words: string, more?: Pick<WiringFinding, 'seen' | 'deadHalf'>];

function judge({ part, name }: Step, answer: string): Judgement {
  if (answer === SKIP) return ['untested', 'was not tested'];
  if (part === 'cell' && answer === YES)
    return ['dead', 'has a dead sensor: it lights, but feels no piece', { deadHalf: 'sensor' }];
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
    return ['dead', symptoms[part], part === 'cell' ? { deadHalf: 'led' } : {}];
  }
  const seen = answer.slice(saw('').length);
  if (part === 'button') return ['swapped', `is swapped: it comes in as "${seen}"`, { seen }];
  if (part === 'led') return ['swapped', `is swapped: "${seen}" lights in its place`, { seen }];
  return ['swapped', `is swapped: its LED led to the sensor of cell ${seen}`, { seen }];
}
