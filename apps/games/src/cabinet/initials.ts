import type { Frame } from '@arcade/engine';
import type { Parts } from '@arcade/protocol';
import { DEAF_MS, type Interlude } from './interlude';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LENGTH = 3;
const GIVE_UP_MS = 20_000;
const REPEAT_AFTER_MS = 450;
const REPEAT_EVERY_MS = 180;

interface Keys {
  next: string;
  accept: string;
  previous?: string;
  back?: string;
}

/** Which buttons do what; nothing for a box that has no display or fewer than two buttons. */
export function initialsKeysOf({ buttons = [], lcd, oled }: Parts): Keys | undefined {
  if (!lcd && !oled) return undefined;
  if (['up', 'down', 'left', 'right'].every((name) => buttons.includes(name))) {
    return { next: 'up', previous: 'down', accept: 'right', back: 'left' };
  }
  const [next, accept, previous] = buttons;
  return next && accept ? { next, accept, previous } : undefined;
}

/** Three letters, chosen on a box's own buttons. Holding a button runs through the alphabet. */
export class Initials implements Interlude {
  private readonly accepted: number[] = [];
  private letter = 0;
  private held: { button: string; step: number; repeatAt: number } | undefined;
  private givesUpAt: number;

  constructor(
    private readonly keys: Keys,
    private readonly title: string,
    private readonly since: number,
    private readonly onEntered: (initials: string) => void,
  ) {
    this.givesUpAt = since + GIVE_UP_MS;
  }

  get wakeAt(): number {
    return Math.min(this.givesUpAt, this.held?.repeatAt ?? Infinity);
  }

  get frame(): Frame {
    const { title, keys } = this;
    const letters = spell([...this.accepted, this.letter]).padEnd(LENGTH, '_');
    const help = `${keys.next}:+ ${keys.accept}:OK`;
    const cursor = 38 + 18 * this.accepted.length;
    return {
      lcd: [`${title}: ${letters}`, help],
      oled: (screen) => screen.centred(title, 2).centred(letters, 18, 3).fill(cursor, 43, 15, 2).centred(help, 54),
    };
  }

  button(name: string, down: boolean, now: number): void {
    if (!down && this.held?.button === name) this.held = undefined;
    if (!down || now < this.since + DEAF_MS) return;
    this.givesUpAt = now + GIVE_UP_MS;
    this.held = undefined;

    if (name === this.keys.accept) {
      this.accepted.push(this.letter);
      this.letter = 0;
      if (this.accepted.length === LENGTH) this.onEntered(spell(this.accepted));
    } else if (name === this.keys.back) {
      this.letter = this.accepted.pop() ?? this.letter;
    } else if (name === this.keys.next || name === this.keys.previous) {
      this.held = { button: name, step: name === this.keys.next ? 1 : -1, repeatAt: now + REPEAT_AFTER_MS };
      this.turn(this.held.step);
    }
  }

  tick(now: number): boolean {
    if (this.held && now >= this.held.repeatAt) {
      this.turn(this.held.step);
      this.held.repeatAt = now + REPEAT_EVERY_MS;
    }
    return this.accepted.length < LENGTH && now < this.givesUpAt;
  }

  private turn(step: number): void {
    this.letter = (this.letter + step + LETTERS.length) % LETTERS.length;
  }
}

const spell = (letters: number[]): string => letters.map((letter) => LETTERS[letter]).join('');
