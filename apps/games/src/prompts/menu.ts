import { type Frame, type GameDescription, missingParts } from '@arcade/engine';
import type { Texts } from '@arcade/engine/texts';
import type { Parts } from '@arcade/protocol';
import { notice } from '../cabinet/notices';
import type { Prompt } from './prompt';

export const HOLD_FOR_MENU_MS = 2000;
const CLOSE_AFTER_MS = 15_000;
/** The chosen game comes with a new cabinet. If none has come by then, the box goes on with the game that it has. */
const CHANGE_WITHIN_MS = 3000;
const BLINK_MS = 250;
const CLICK_MS = 60;
const ARROWS = ['up', 'down', 'right'];

interface Keys {
  next: string;
  accept: string;
  previous?: string;
}

function keysOf({ buttons = [] }: Parts): Keys | undefined {
  if (ARROWS.every((name) => buttons.includes(name))) return { previous: 'up', next: 'down', accept: 'right' };
  const [next, accept] = buttons;
  return next && accept ? { next, accept } : undefined;
}

/** The games that a box can be offered. One with fewer than two buttons has no way to choose. */
export function menuFor(parts: Parts, games: GameDescription[]): GameDescription[] {
  return keysOf(parts)
    ? games.filter(({ defaults }) => parts.adapts || missingParts(parts, defaults.needs).length === 0)
    : [];
}

/** Lets a player choose the box's game. It shows one at a time, by its name and by an LED. */
export class Menu implements Prompt {
  endsAt = Infinity;
  private index: number;
  private isChosen = false;
  private steppedAt = 0;
  private readonly keys: Keys | undefined;

  /** @param present The id of the game that the box has. */
  constructor(
    private readonly games: GameDescription[],
    private readonly present: string,
    private readonly parts: Parts,
    private readonly choose: (game: string) => void,
  ) {
    this.index = Math.max(
      games.findIndex(({ id }) => id === present),
      0,
    );
    this.keys = keysOf(parts);
  }

  get wakeAt(): number {
    return this.endsAt;
  }

  frame(texts: Texts): Frame {
    const { index, keys, steppedAt: since } = this;
    const [next, accept] = [keys?.next, keys?.accept].map((button = '') => texts.line('button', { button }));
    const help = this.isChosen
      ? texts.line('notice.ready')
      : texts.line('initials.keys', { next: next ?? '', accept: accept ?? '' });
    const { leds = [] } = this.parts;
    const led = leds.slice(index % leds.length).slice(0, 1);
    return {
      ...notice([this.games[index]?.name ?? '', help]),
      // With more games than LEDs, they blink the second time round.
      leds: index < leds.length ? { on: led } : { show: { since, steps: [[led, BLINK_MS, BLINK_MS]], repeat: 0 } },
      sound: { since, steps: [[440 + 110 * index, CLICK_MS]] },
    };
  }

  show(now: number): void {
    this.steppedAt = now;
    this.endsAt = now + CLOSE_AFTER_MS;
  }

  button(name: string, down: boolean, now: number): void {
    const { games, keys } = this;
    if (!down || this.isChosen) return;
    if (name === keys?.accept) return this.accept(now);
    if (name !== keys?.next && name !== keys?.previous) return;
    this.index = (this.index + (name === keys.next ? 1 : games.length - 1)) % games.length;
    this.show(now);
  }

  advance(): void {}

  private accept(now: number): void {
    const id = this.games[this.index]?.id ?? this.present;
    this.isChosen = true;
    this.endsAt = id === this.present ? now : now + CHANGE_WITHIN_MS;
    if (id !== this.present) this.choose(id);
  }
}
