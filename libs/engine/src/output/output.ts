import { cellCount, DEFAULT_MAX_PAYLOAD, type DownKind, OledEncoder, type Parts, type Step } from '@arcade/protocol';
import { Screen } from '../drawing/screen';
import { EVERY_LED, type Frame, type Led } from '../frame';
import { type EchoTable, RemoteEcho, type Signals } from './echo';
import { byteLength, lcdPayload } from './lcd';
import { Track } from './track';

export type Send = (kind: DownKind, payload: string | Uint8Array) => void;

const ledPayload = (on: number, steps: readonly Step[], repeat: number): string =>
  JSON.stringify({ on, steps: steps.length > 0 ? steps : undefined, repeat: repeat === 1 ? undefined : repeat });
const buzzerPayload = (_on: number, steps: readonly Step[]): string => JSON.stringify({ steps });

const NO_ECHO: EchoTable = {};

/** Drawing is synchronous, so one screen serves every box. */
const scratch = new Screen();

/**
 * Knows what one box is showing, and sends the difference from each new frame.
 * A new Output knows nothing, so it sends everything: that is the answer to a hello.
 */
export class Output {
  private readonly maxPayload: number;
  private readonly leds: Track | undefined;
  private readonly buzzer: Track | undefined;
  private readonly oled: OledEncoder | undefined;
  private readonly remoteEcho = new RemoteEcho();
  private readonly sent: Partial<Record<DownKind, string>> = {};

  constructor(
    private readonly parts: Parts,
    private readonly send: Send,
  ) {
    this.maxPayload = parts.maxPayload ?? DEFAULT_MAX_PAYLOAD;
    if (parts.grid ?? parts.leds?.length) this.leds = new Track(ledPayload, this.maxPayload);
    if (parts.buzzer) this.buzzer = new Track(buzzerPayload, this.maxPayload);
    if (parts.oled) this.oled = new OledEncoder(this.maxPayload);
  }

  /** When `show` must be called again, even with the same frame, to send the next part of a long show. */
  get dueAt(): number {
    return Math.min(this.leds?.dueAt ?? Infinity, this.buzzer?.dueAt ?? Infinity);
  }

  /**
   * Tell this of each press and release before the game hears of it, so that a box without `echo` gets feedback.
   * Says whether any began or ended, which the next `show` then sends.
   */
  button(name: string, down: boolean, now: number): boolean {
    return down ? this.remoteEcho.press(name, now) : this.remoteEcho.release(name);
  }

  /**
   * @param origin The host's time at which the frame's own clock read 0.
   * @param redoneFrom The host's time from which the match is not as it was shown, having gone back or been held back.
   */
  show(frame: Frame, now: number, origin = 0, redoneFrom = Infinity): void {
    const { lcd, scene } = this.parts;
    this.showEcho(frame.echo);

    const { on, lights, sound } = this.remoteEcho.layOver(this.signalsOf(frame, origin), now);
    const led = this.leds?.update(lights, on, now, redoneFrom);
    if (led) this.send('led', led);
    const buzzer = this.buzzer?.update(sound, 0, now, redoneFrom);
    if (buzzer) this.send('buzzer', buzzer);

    const lines = (scene ? frame.sceneLcd : undefined) ?? frame.lcd ?? [];
    if (lcd) this.sendChange('lcd', lcdPayload(lines, lcd, this.maxPayload));
    if (this.oled) {
      scratch.clear();
      frame.oled?.(scratch);
      for (const payload of this.oled.encode(scratch.bytes)) this.send('oled', payload);
    }
    if (scene && (frame.scene !== undefined || this.sent.scene))
      this.sendChange('scene', JSON.stringify(frame.scene ?? {}));
  }

  private showEcho(echo: Frame['echo']): void {
    if (!echo && !this.parts.echo) return void (this.remoteEcho.table = NO_ECHO);
    const table: EchoTable = {};
    for (const button in echo) {
      const { leds, hertz = 0, ms = 0 } = echo[button] ?? {};
      if (this.parts.buttons?.includes(button)) table[button] = [this.maskOf(leds), this.parts.buzzer ? hertz : 0, ms];
    }
    const payload = echo ? JSON.stringify(table) : '{}';
    const onBox = this.parts.echo && (!echo || byteLength(payload) <= this.maxPayload);
    this.remoteEcho.table = onBox ? {} : table;
    if (this.parts.echo) this.sendChange('echo', onBox ? payload : '{}');
  }

  private signalsOf({ leds, sound }: Frame, origin: number): Signals {
    const show = leds?.show;
    return {
      on: this.maskOf(leds?.on),
      lights: show && {
        since: origin + show.since,
        steps: show.steps.map(([lit, ...times]) => [this.maskOf(lit), ...times]),
        repeat: show.repeat,
      },
      sound: sound && { since: origin + sound.since, steps: sound.steps },
    };
  }

  private maskOf(leds: readonly Led[] | undefined): number {
    if (!leds) return 0;
    const cells = cellCount(this.parts);
    return leds.reduce<number>((mask, led) => {
      if (typeof led === 'number') return led >= 0 && led < cells ? mask | (1 << led) : mask;
      const index = this.parts.leds?.indexOf(led) ?? -1;
      if (index >= 0) return mask | (1 << (cells + index));
      return led === EVERY_LED ? 2 ** (cells + (this.parts.leds?.length ?? 0)) - 1 : mask;
    }, 0);
  }

  private sendChange(kind: DownKind, payload: string): void {
    if (this.sent[kind] === payload) return;
    this.sent[kind] = payload;
    this.send(kind, payload);
  }
}
