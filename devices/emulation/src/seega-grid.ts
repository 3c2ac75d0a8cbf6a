import type { Atmega } from './atmega';

const SIDE = 5;
const ROW_PINS = [2, 3, 4, 5, 6];
const [LAST_LED_PIN, LATCH_PIN, DATA_PIN, CLOCK_PIN] = [7, 10, 11, 12];
const CHAIN_BITS = 24;
const SUPPLY_VOLTS = 5;
/** The share of its empty voltage that a covered sensor keeps. */
const COVERED = 0.45;
const NOISE = 0.02;

/** The Seega board's 25 reflective sensors, and the three 74HC595s and one pin that drive its LEDs. */
export class SeegaGrid {
  /** Bit n is a piece on cell n. */
  pieces = 0;
  /** Bit n is the LED of cell n. */
  leds = 0;
  /** By cell, the share of its voltage that daylight leaves a sensor; 1 is the dark. */
  daylight: (cell: number) => number = () => 1;
  private shifted = 0;
  private readings = 0;

  onOutput(chip: Atmega, pin: number, high: boolean): void {
    const chain = 2 ** CHAIN_BITS - 1;
    if (pin === CLOCK_PIN && high) this.shifted = ((this.shifted << 1) | Number(chip.isHigh(DATA_PIN))) & chain;
    if (pin === LATCH_PIN && high) this.leds = (this.leds & ~chain) | this.shifted;
    if (pin === LAST_LED_PIN) this.leds = (this.leds & chain) | (Number(high) << CHAIN_BITS);
    if (!ROW_PINS.includes(pin)) return;

    const rows = ROW_PINS.flatMap((rowPin, row) => (chip.isHigh(rowPin) ? row : []));
    for (let column = 0; column < SIDE; column++) {
      const volts = rows.map((row) => this.voltsOf(row * SIDE + column));
      chip.adc.channelValues[column] = Math.min(SUPPLY_VOLTS, ...volts);
    }
  }

  /** The sensors differ so much that one is lower empty than another is covered: no fixed threshold would do. */
  private voltsOf(cell: number): number {
    const empty = 2 + ((cell * 7) % 25) * 0.115;
    const noise = 1 + NOISE * Math.sin(this.readings++);
    return empty * this.daylight(cell) * (this.pieces & (1 << cell) ? COVERED : 1) * noise;
  }
}
