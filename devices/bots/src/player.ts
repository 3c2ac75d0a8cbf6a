import type { Panel } from '@arcade/virtual';

/** How long a player does nothing. One who is `watching` acts sooner if the box shows something new. */
export interface Wait {
  ms: number;
  watching: boolean;
}

/** A player's script. It has no clock of its own, so the same one runs in real time and in tests. */
export type Routine<Result = void> = Generator<Wait, Result, void>;

/** A box's inputs. */
export interface Controls {
  press(button: string): void;
  release(button: string): void;
  sense(name: string, value: number): void;
}

interface Traits {
  /** From 0, who slips all the time, to 1, who never does. */
  skill: number;
  random: (below: number) => number;
  clock: () => number;
  /** Called once for the closing screen of each match that was well under way, with the score if it shows one. */
  saw: (score?: number) => void;
}

/** With nothing new for this long, a player takes it that their last press was lost. */
export const PATIENCE_MS = 2000;

/** A person at a box: eyes on its panel, hands on its controls, and human timing. */
export class Player {
  constructor(
    readonly panel: Panel,
    readonly controls: Controls,
    readonly traits: Traits,
  ) {}

  get now(): number {
    return this.traits.clock();
  }

  between(least: number, most: number): number {
    return least + this.traits.random(most - least + 1);
  }

  anyOf<Choice>(choices: readonly Choice[]): Choice | undefined {
    return choices.length > 0 ? choices[this.traits.random(choices.length)] : undefined;
  }

  /** @param odds How likely the slip is for a player with no skill at all. */
  slips(odds: number): boolean {
    return this.traits.random(10_000) < odds * (1 - this.traits.skill) * 10_000;
  }

  *pause(leastMs: number, mostMs = leastMs): Routine {
    yield { ms: this.between(leastMs, mostMs), watching: false };
  }

  /** Waits until the box shows or sounds something new, but no longer than this. */
  *watch(ms = PATIENCE_MS): Routine {
    yield { ms: Math.ceil(Math.min(ms, this.panel.steadyForMs)), watching: true };
  }

  *watchUntil(isSo: () => boolean, ms = PATIENCE_MS): Routine {
    const giveUpAt = this.now + ms;
    while (!isSo() && this.now < giveUpAt) yield* this.watch(giveUpAt - this.now);
  }

  *tap(button: string): Routine {
    this.controls.press(button);
    yield* this.pause(60, 140);
    this.controls.release(button);
  }
}
