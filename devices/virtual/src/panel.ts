import {
  cellCount,
  type Down,
  momentOf,
  OledDecoder,
  type OledProgress,
  type Parts,
  type Show,
} from '@arcade/protocol';

const decoder = new TextDecoder();

/** A box's lights, displays and buzzer. It obeys `down` messages and plays shows on its own clock, as firmware does. */
export class Panel {
  lcd: string[] = [];
  glyphs: Record<string, number[]> = {};
  scene: unknown;
  /** The buttons that would give feedback if pressed now. */
  echoes: Down['echo'] = {};
  private readonly screen = new OledDecoder();
  private on = 0;
  private lights: Show | undefined;
  private sound: Show | undefined;
  private echo: { button: string; mask: number; hertz: number; until: number } | undefined;

  constructor(
    readonly parts: Parts,
    private readonly clock: () => number = () => performance.now(),
  ) {}

  /** The OLED's pixels in SSD1306 layout; see `isLit`. */
  get oled(): Uint8Array {
    return this.screen.frame;
  }

  get mask(): number {
    const moment = this.lights && momentOf(this.lights, this.clock());
    return (moment ? (moment.value ?? 0) : this.on) | (this.runningEcho?.mask ?? 0);
  }

  /** The named LEDs that are lit. */
  get lit(): string[] {
    const mask = this.mask >> cellCount(this.parts);
    return (this.parts.leds ?? []).filter((_, index) => mask & (1 << index));
  }

  /** The pitch that sounds; 0 in silence. */
  get hertz(): number {
    return this.runningEcho?.hertz || ((this.sound && momentOf(this.sound, this.clock())?.value) ?? 0);
  }

  /** How long until the lights or the sound change by themselves; Infinity if they will not. */
  get steadyForMs(): number {
    const now = this.clock();
    const changes = [this.lights, this.sound].map((show) => (show && momentOf(show, now)?.until) ?? Infinity);
    return Math.min(...changes, this.runningEcho?.until ?? Infinity) - now;
  }

  obey(kind: string, payload: Uint8Array | string): OledProgress {
    if (kind === 'oled') return typeof payload === 'string' ? 'lost' : this.screen.decode(payload);
    const read = (): unknown => JSON.parse(typeof payload === 'string' ? payload : decoder.decode(payload));
    if (kind === 'led') {
      const message = read() as Down['led'];
      this.on = message.on;
      this.lights = this.begin(message);
    } else if (kind === 'buzzer') {
      this.sound = this.begin(read() as Down['buzzer']);
    } else if (kind === 'lcd') {
      ({ lines: this.lcd, glyphs: this.glyphs = {} } = read() as Down['lcd']);
    } else if (kind === 'echo') {
      this.echoes = read() as Down['echo'];
    } else if (kind === 'scene') {
      this.scene = read();
    }
    return 'whole';
  }

  /** Starts or ends a button's echo. */
  button(button: string, down: boolean): void {
    const echo = Object.hasOwn(this.echoes, button) ? this.echoes[button] : undefined;
    if (down && echo) {
      const [mask, hertz, ms] = echo;
      this.echo = { button, mask, hertz, until: ms === 0 ? Infinity : this.clock() + ms };
    } else if (!down && this.echo?.button === button && this.echo.until === Infinity) {
      this.echo = undefined;
    }
  }

  private get runningEcho(): Panel['echo'] {
    return this.echo && this.clock() < this.echo.until ? this.echo : undefined;
  }

  private begin({ steps, repeat }: Omit<Down['led'], 'on'>): Show | undefined {
    if (!steps?.length) return undefined;
    this.echo = undefined;
    return { since: this.clock(), steps, repeat };
  }
}
