import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_MAX_LAG_MS } from '@arcade/protocol';
import { eventually } from '@arcade/testing';

/** Only ends a wait that would hang, on a machine that is busy with other tests. */
const PATIENCE_MS = 120_000;

type Colour = 'yellow' | 'blue';

/** A box of any kind, as its player has it. */
export interface SimonBox {
  id: string;
  /** In the order of its hello. */
  leds: Colour[];
  lcd(): string[] | Promise<string[]>;
  tap(colour: Colour): unknown;
}

/** Plays Simon without ever pressing twice, so that one lost press shows. */
export class SimonPlayer {
  presses = 0;
  /** What the leaderboard must have. */
  readonly scores: number[] = [];
  private shown: Colour[] = [];

  constructor(readonly box: SimonBox) {}

  /** Takes in a `led` message. */
  watch(payload: string): void {
    const { steps } = JSON.parse(payload) as { steps?: number[][] };
    if (steps) this.shown = steps.flatMap(([mask = 0]) => this.box.leds[Math.log2(mask)] ?? []);
  }

  /** Gets this many levels right and the next wrong. @param thinkMs How long to wait before each level's answer. */
  async play(levels: number, thinkMs: (level: number) => number): Promise<void> {
    await this.reads('Simon', `Best: ${Math.max(0, ...this.scores)}`);
    this.shown = [];
    await this.tap('blue');
    for (let level = 1; level <= levels + 1; level++) {
      await this.reads(`Level ${level}`, 'Your turn');
      await eventually(() => expect(this.shown).toHaveLength(level), PATIENCE_MS);
      const answer: Colour[] = level <= levels ? this.shown : [this.shown[0] === 'blue' ? 'yellow' : 'blue'];
      // An emulated board's clock loses time on a busy host, so a quicker answer could be dated before the turn.
      await sleep(Math.max(thinkMs(level), DEFAULT_MAX_LAG_MS));
      for (const colour of answer) await this.tap(colour);
    }
    this.scores.push(levels);
    await this.reads('Simon', `Best: ${Math.max(...this.scores)}`);
  }

  private async tap(colour: Colour): Promise<void> {
    this.presses++;
    await this.box.tap(colour);
  }

  private reads(...lines: string[]): Promise<void> {
    const { box } = this;
    return eventually(async () => expect([box.id, await box.lcd()]).toEqual([box.id, lines]), PATIENCE_MS);
  }
}
