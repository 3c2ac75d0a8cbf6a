import type { Frame } from '@arcade/engine';
import type { Texts } from '@arcade/engine/texts';
import type { Parts } from '@arcade/protocol';
import type { Messages } from '@arcade/service';
import { notice } from '../cabinet/notices';
import { DEAF_MS, type Prompt } from './prompt';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LENGTH = 3;
const GIVE_UP_MS = 20_000;
const ANSWER_WITHIN_MS = 5000;
const MESSAGE_MS = 2000;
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

export type InitialsAnswer = Messages['arcade/internal/initials-answer']['answer'];

export interface InitialsData {
  kind: 'initials';
  matchId: string;
  keys: Keys;
  /** As places in the alphabet. With all three, they have been sent to the scoreboard. */
  accepted: number[];
  letter: number;
}

/** Three letters, chosen on a box's own buttons. Holding a button runs through the alphabet. */
export class Initials implements Prompt {
  endsAt = Infinity;
  private deafUntil = 0;
  private held: { button: string; step: number; repeatAt: number } | undefined;
  private message: { text: 'initials.refused' | 'initials.named'; until: number } | undefined;

  constructor(
    readonly data: InitialsData,
    private readonly send: (initials: string) => void,
  ) {}

  /** Whether the score has its name, or will have. */
  get isSent(): boolean {
    return this.data.accepted.length === LENGTH;
  }

  get wakeAt(): number {
    return Math.min(this.endsAt, this.held?.repeatAt ?? Infinity, this.message?.until ?? Infinity);
  }

  frame(texts: Texts): Frame {
    if (this.message) return notice(texts.lines(this.message.text));
    const { keys, accepted, letter } = this.data;
    const letters = spell([...accepted, letter].slice(0, LENGTH)).padEnd(LENGTH, '_');
    const next = texts.line('button', { button: keys.next });
    const accept = texts.line('button', { button: keys.accept });
    const help = this.isSent ? '...' : texts.line('initials.keys', { next, accept });
    const title = texts.line('initials.title');
    const cursor = 38 + 18 * Math.min(accepted.length, LENGTH - 1);
    return {
      lcd: [texts.line('initials.typed', { letters }), help],
      oled: (screen) => screen.centred(title, 2).centred(letters, 18, 3).fill(cursor, 43, 15, 2).centred(help, 54),
    };
  }

  show(now: number): void {
    this.deafUntil = now + DEAF_MS;
    this.held = undefined;
    this.keepWaiting(now);
  }

  button(name: string, down: boolean, now: number): void {
    if (!down && this.held?.button === name) this.held = undefined;
    if (!down || now < this.deafUntil || this.message || this.isSent) return;
    const { data } = this;
    this.held = undefined;

    if (name === data.keys.accept) {
      data.accepted.push(data.letter);
      data.letter = 0;
      if (data.accepted.length === LENGTH) this.send(spell(data.accepted));
    } else if (name === data.keys.back) {
      data.letter = data.accepted.pop() ?? data.letter;
    } else if (name === data.keys.next || name === data.keys.previous) {
      this.held = { button: name, step: name === data.keys.next ? 1 : -1, repeatAt: now + REPEAT_AFTER_MS };
      this.turn(this.held.step);
    }
    this.keepWaiting(now);
  }

  /** Takes the scoreboard's word on what was sent. */
  answer(answer: InitialsAnswer, now: number): void {
    if (!this.isSent) return;
    if (answer === 'taken') this.endsAt = now;
    else if (answer === 'named') this.sayNamed(now);
    else this.askAgain(now);
  }

  /** Says that the score has a name already, and then ends. */
  sayNamed(now: number): void {
    this.endsAt = now + MESSAGE_MS;
    this.message = { text: 'initials.named', until: this.endsAt };
  }

  advance(now: number): void {
    if (this.message && now >= this.message.until) this.message = undefined;
    if (this.held && now >= this.held.repeatAt) {
      this.turn(this.held.step);
      this.held.repeatAt = now + REPEAT_EVERY_MS;
    }
  }

  private askAgain(now: number): void {
    this.message = { text: 'initials.refused', until: now + MESSAGE_MS };
    this.data.accepted = [];
    this.endsAt = now + MESSAGE_MS + GIVE_UP_MS;
  }

  private keepWaiting(now: number): void {
    this.endsAt = now + (this.isSent ? ANSWER_WITHIN_MS : GIVE_UP_MS);
  }

  private turn(step: number): void {
    this.data.letter = (this.data.letter + step + LETTERS.length) % LETTERS.length;
  }
}

const spell = (letters: number[]): string => letters.map((letter) => LETTERS[letter]).join('');
