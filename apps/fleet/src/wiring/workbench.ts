import { type BoxActivity, cellCount, type Parts } from '@arcade/protocol';
import { problem } from '@arcade/protocol/http/problem';
import type { WiringAnswer, WiringBack, WiringTestInfo } from '@arcade/protocol/http/wiring';
import { Bus, Log, Repeating } from '@arcade/service';
import { Refusal } from '@arcade/service/http/refusal';
import { Presence } from '@arcade/service/presence';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Boxes } from '../boxes/boxes';
import { STEP_MS, Walkthrough } from './walkthrough';

const TICK_MS = 500;
/** An override's tone sounds once each time that it is sent. */
const TICKS_PER_BEEP = 4;
const IDENTIFY_MS = 5000;

/** Takes boxes out of their games, to blink them or to test their wiring. It keeps each box's latest test. */
@Injectable()
export class Workbench implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly tests = new Map<string, Walkthrough>();
  private ticks = 0;
  private ticking: Repeating | undefined;

  constructor(
    private readonly boxes: Boxes,
    private readonly presence: Presence,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.ticking = new Repeating('Testing wiring', TICK_MS, this.log, () => this.tick());
  }

  async onModuleDestroy(): Promise<void> {
    await this.ticking?.stop();
    for (const id of this.tests.keys()) this.drive(id, (test) => test.interrupt());
  }

  identify(id: string): void {
    const parts = this.partsOfOnline(id);
    if (this.tests.get(id)?.step)
      throw new Refusal(409, `Box "${id}" is in a wiring test. End that first.`, problem('wiring.running'));
    const { name } = this.boxes.get(id);
    const leds = [...Array(cellCount(parts)).keys(), ...(parts.leds ?? [])];
    const lines = name === id ? [id] : [name, id];
    this.bus.send('arcade/internal/override', { box: id, show: { leds, blink: true, lines }, forMs: IDENTIFY_MS });
  }

  start(id: string): WiringTestInfo {
    const test = new Walkthrough(this.partsOfOnline(id), performance.now(), this.presence.of(id).grid);
    this.tests.set(id, test);
    this.show(id, test);
    return test.info;
  }

  info(id: string): WiringTestInfo {
    return this.tests.get(this.boxes.get(id).id)?.info ?? { state: 'none', steps: 0, step: null, findings: [] };
  }

  answer(id: string, { step, answer }: WiringAnswer): WiringTestInfo {
    if (!this.info(id).step)
      throw new Refusal(409, `Box "${id}" is not in a wiring test. Start one first.`, problem('wiring.moved-on'));
    this.drive(id, (test) => test.answer(step, answer, performance.now()));
    return this.info(id);
  }

  goBack(id: string, { step }: WiringBack): WiringTestInfo {
    this.partsOfOnline(id);
    const test = this.tests.get(id);
    if (!test)
      throw new Refusal(409, `Box "${id}" has had no wiring test. Start one first.`, problem('wiring.moved-on'));
    test.goBackTo(step, performance.now());
    this.show(id, test);
    return test.info;
  }

  stop(id: string): WiringTestInfo {
    this.drive(id, (test) => test.interrupt());
    return this.info(id);
  }

  /** A report answers one step at most: whatever else is in it came before the next was shown. */
  acted({ box, presses, grid }: BoxActivity): void {
    const button = presses?.[0]?.[0];
    if (button !== undefined) this.drive(box, (test) => test.pressed(button, performance.now()));
    if (grid !== undefined) this.drive(box, (test) => test.sensed(grid, performance.now()));
  }

  private tick(): void {
    const isTimeToBeep = ++this.ticks % TICKS_PER_BEEP === 0;
    for (const [id, test] of this.tests) {
      this.drive(id, () => (this.presence.of(id).online ? test.tick(performance.now()) : test.interrupt()));
      if (isTimeToBeep && test.step?.show.hertz) this.show(id, test);
      if (!this.boxes.registry.get(id)) this.tests.delete(id);
    }
  }

  private drive(id: string, move: (test: Walkthrough) => void): void {
    const test = this.tests.get(id);
    if (!test) return;
    const before = test.step;
    move(test);
    if (test.step !== before) this.show(id, test);
  }

  /** It lasts little longer than the step, so the box goes back to its game even if this service dies. */
  private show(box: string, { step }: Walkthrough): void {
    this.bus.send('arcade/internal/override', { box, show: step?.show ?? null, forMs: STEP_MS + 4 * TICK_MS });
  }

  private partsOfOnline(id: string): Parts {
    const { parts } = this.boxes.get(id);
    if (parts && this.presence.of(id).online) return parts;
    throw new Refusal(
      409,
      `Box "${id}" is offline. Switch it on, and try again once it has connected.`,
      problem('box.offline'),
    );
  }
}
