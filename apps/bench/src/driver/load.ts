import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { isLit, OledDecoder } from '@arcade/protocol';
import type { Dial, Wire } from './wire';

export const PRESS_EVERY_MS = 500;
const DIAL_AT_ONCE = 20;
const PADDLE = { left: 19, right: 22, height: 16, step: 3, middle: 24 };

/** Where the player's paddle is drawn, if it is. The ball is too small to be taken for it. */
function paddleOf(frame: Uint8Array): number | undefined {
  const isRow = (y: number): boolean => isLit(frame, PADDLE.left, y) && isLit(frame, PADDLE.right, y);
  for (let y = 0; y + PADDLE.height <= 64; y++) if (isRow(y) && isRow(y + PADDLE.height - 1)) return y;
  return undefined;
}

/** By two corners of its frame, which are too far apart for the ball to light both. */
const showsCountdown = (frame: Uint8Array): boolean => isLit(frame, 54, 2) && isLit(frame, 73, 2);

class Player {
  wire: Wire | undefined;
  frames = 0;
  answers = 0;
  /** How often a countdown has given way to play. */
  resumptions = 0;
  private isCountingDown = false;
  private readonly screen = new OledDecoder();
  private held: 'up' | 'down' = 'down';
  private awaited: { paddle: number; since: number } | undefined;

  constructor(private readonly onAnswer: (ms: number) => void) {}

  readonly see = (payload: Uint8Array): void => {
    this.frames++;
    if (this.screen.decode(payload) !== 'whole') return;
    const wasCountingDown = this.isCountingDown;
    this.isCountingDown = showsCountdown(this.screen.frame);
    if (wasCountingDown && !this.isCountingDown) this.resumptions++;
    if (!this.awaited || paddleOf(this.screen.frame) !== this.awaited.paddle) return;
    this.answers++;
    this.onAnswer(performance.now() - this.awaited.since);
    this.awaited = undefined;
  };

  /** Always towards the middle, so the paddle must move, and never to where a new rally would put it. */
  press(): void {
    const paddle = paddleOf(this.screen.frame) ?? 0;
    const name = paddle < PADDLE.middle ? 'down' : 'up';
    this.awaited = { paddle: paddle + (name === 'down' ? PADDLE.step : -PADDLE.step), since: performance.now() };
    this.wire?.button((this.held = name), true);
  }

  release(): void {
    this.wire?.button(this.held, false);
  }
}

/** Boxes that each press twice a second, on a schedule that waits for no answer. */
export class Load {
  /** From a press to the frame in which the paddle has moved, in microseconds. The rules ignore presses between rallies. */
  readonly answers = createHistogram();
  presses = 0;
  readonly players: Player[];
  private timer: NodeJS.Timeout | undefined;

  constructor(boxes: number) {
    const onAnswer = (ms: number): void => this.answers.record(Math.ceil(ms * 1000));
    this.players = Array.from({ length: boxes }, () => new Player(onAnswer));
  }

  get bytes(): number {
    return this.players.reduce((sum, { wire }) => sum + (wire?.bytes() ?? 0), 0);
  }

  /** Connects the boxes a few at a time, as they would be switched on, or else all in the same instant. */
  async connect(dial: Dial, { atOnce = false } = {}): Promise<void> {
    for (const rest = [...this.players.entries()]; rest.length > 0;) {
      const group = rest.splice(0, atOnce ? rest.length : DIAL_AT_ONCE);
      await Promise.all(group.map(async ([box, player]) => (player.wire = await dial(box, player.see))));
      if (!atOnce) await sleep(DIAL_AT_ONCE);
    }
  }

  /** The boxes take turns evenly. Each lets go of its button halfway to its next press. */
  start(): void {
    const { players } = this;
    const startedAt = performance.now();
    let turn = 0;
    this.timer = setInterval(() => {
      for (const due = ((performance.now() - startedAt) / PRESS_EVERY_MS) * players.length; turn < due; turn++) {
        players[turn % players.length]?.press();
        players[(turn + (players.length >> 1)) % players.length]?.release();
        this.presses++;
      }
    }, 1);
  }

  stop(): void {
    clearInterval(this.timer);
    this.disconnect();
  }

  disconnect(): void {
    for (const { wire } of this.players) wire?.close();
  }
}
