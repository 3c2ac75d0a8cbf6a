// What every peer runs: our own rules and frames, with no logins, validation, checkpoints or telemetry.
import { randomInt } from 'node:crypto';
import { createHistogram } from 'node:perf_hooks';
import { setFlagsFromString } from 'node:v8';
import { Match, Output } from '@arcade/engine';
import { pong } from '@arcade/rules';
import { PARTS } from '../driver/wire';

// The one V8 setting that the arcade makes.
setFlagsFromString('--no-allocation-site-pretenuring');

const REPORT_EVERY_MS = 5000;
const options = pong.options.parse({ rules: 'classic' });
const lateness = createHistogram();

export const port = Number(process.argv[2]);

export function announce(): void {
  console.log('listening');
  setInterval(() => {
    console.log(`lateness ${lateness.percentile(99) / 1000}`);
    lateness.reset();
  }, REPORT_EVERY_MS);
}

export class PongBox {
  private readonly match = new Match(pong, { options, seats: 1, best: 0, seed: randomInt(2 ** 32) });
  private readonly origin = Math.floor(performance.now());
  private readonly output: Output;
  private timer: NodeJS.Timeout | undefined;
  private timerAt: number | undefined;

  constructor(send: (frame: Uint8Array) => void) {
    this.output = new Output(PARTS, (_kind, payload) => send(payload as Uint8Array));
    this.show();
  }

  button({ name, down }: { name: string; down: boolean }): void {
    const at = Math.floor(performance.now()) - this.origin;
    const { state } = this.match;
    this.match.input(at, { type: down ? 'press' : 'release', seat: 0, button: name });
    if (this.match.state !== state) this.show();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private show(): void {
    const { match } = this;
    this.output.show(match.view(0), match.now);
    if (match.state.wakeAt === this.timerAt) return;
    clearTimeout(this.timer);
    this.timerAt = match.state.wakeAt;
    if (this.timerAt !== undefined) this.timer = setTimeout(this.wake, this.timerAt - match.now);
  }

  private readonly wake = (): void => {
    const [now, due = 0] = [performance.now() - this.origin, this.timerAt];
    lateness.record(Math.max(1, Math.round((now - due) * 1000)));
    this.timerAt = undefined;
    this.match.advance(Math.max(Math.floor(now), due));
    this.show();
  };
}
