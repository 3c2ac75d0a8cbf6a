import type { VirtualBox } from '@arcade/virtual';

const PRESS_EVERY_MS = 1000;
const PICTURES_KEPT = 100;
/** The countdown after a pause covers the top three pages of the screen. */
const BELOW_COUNTDOWN = 3 * 128;
const CLEAR_SCREEN = 0x80;

/** Endless Pong matches that tell how far a failure set them back: to when was the picture that they resume with? */
export class Rallies {
  setBackMs = 0;
  private readonly timers: NodeJS.Timeout[] = [];

  add(box: VirtualBox): void {
    const pictures: { pixels: string; at: number }[] = [];
    let isRedrawn = false;
    box.client.prependListener('message', (topic, [head = 0]) => {
      isRedrawn ||= topic.endsWith('/oled') && head >= CLEAR_SCREEN;
    });
    box.onChange((kind) => {
      if (kind !== 'oled') return;
      const pixels = Buffer.from(box.panel.oled.subarray(BELOW_COUNTDOWN)).toString('base64');
      const [last, same] = [pictures.at(-1), pictures.findLast((earlier) => earlier.pixels === pixels)];
      if (isRedrawn && last && same) this.setBackMs = Math.max(this.setBackMs, last.at - same.at);
      isRedrawn = false;
      if (pictures.push({ pixels, at: Date.now() }) > PICTURES_KEPT) pictures.shift();
    });
    let presses = 0;
    this.timers.push(setInterval(() => box.tap(presses++ % 20 < 10 ? 'down' : 'up'), PRESS_EVERY_MS));
  }

  stop(): void {
    this.timers.forEach(clearInterval);
  }
}
