// What a test can do to an emulated board, and see of it. Times are the board's own, in milliseconds.

export interface I2cDevice {
  /** One write, without the address. */
  receive(bytes: number[]): void;
}

export interface Edge {
  pin: number;
  high: boolean;
  at: number;
}

export type Pins = Record<string, number>;

/** When a switch's contacts meet and part, counted from the first touch. They end as they began. */
const BOUNCE_MS = [0, 0.05, 0.3, 1.4, 2.1, 3.6, 4.2];
const QUICKEST_FINGER_MS = 40;

/** A board with buttons from its pins to ground, and LEDs on others. */
export abstract class WiredBoard {
  /** Each change of an output pin. */
  readonly edges: Edge[] = [];
  /** When the contacts of the latest button to move first did so. */
  touchedAt = 0;
  /** The pins whose switches are closed. They stay so through a reset. */
  protected readonly closedPins = new Set<number>();

  constructor(readonly wiring: { buttons?: Pins; leds?: Pins }) {}

  /** The names of the LEDs that are lit. */
  get lit(): string[] {
    const isHigh = (pin: number): boolean => this.edges.findLast((edge) => edge.pin === pin)?.high ?? false;
    return Object.entries(this.wiring.leds ?? {}).flatMap(([name, pin]) => (isHigh(pin) ? name : []));
  }

  /** Each time that an LED came on after a moment, and for how long if it has gone off again. */
  flashesSince(moment: number): { led: string; at: number; ms?: number }[] {
    return this.edges.flatMap(({ pin, high, at }, index) => {
      const [led] = Object.entries(this.wiring.leds ?? {}).find(([, wired]) => wired === pin) ?? [];
      if (!led || !high || at < moment) return [];
      const end = this.edges.slice(index + 1).find((edge) => edge.pin === pin);
      return { led, at, ms: end && end.at - at };
    });
  }

  /** For a board that is not yet plugged in: the button will be down from the start, until it is released. */
  stick(button: string): this {
    this.closedPins.add(this.pinOf(button));
    return this;
  }

  /** Resolves once the contacts have come to rest. */
  press(button: string): Promise<void> {
    return this.move(button, true);
  }

  release(button: string): Promise<void> {
    return this.move(button, false);
  }

  async tap(button: string): Promise<void> {
    await this.press(button);
    await this.release(button);
  }

  /** The pitch on the buzzer's pin; 0 in silence. */
  abstract get hertz(): number;

  /** Opens and closes a switch at these offsets from now, sets `touchedAt`, and resolves after the last. */
  protected abstract drive(pin: number, changes: [ms: number, closed: boolean][]): Promise<void>;

  private pinOf(button: string): number {
    const pin = this.wiring.buttons?.[button];
    if (pin === undefined) throw new Error(`This board has no button "${button}".`);
    return pin;
  }

  private move(button: string, closed: boolean): Promise<void> {
    const pin = this.pinOf(button);
    if (closed) this.closedPins.add(pin);
    else this.closedPins.delete(pin);
    const bounces = BOUNCE_MS.map((ms, index): [number, boolean] => [ms, closed === (index % 2 === 0)]);
    return this.drive(pin, [...bounces, [QUICKEST_FINGER_MS, closed]]);
  }
}
