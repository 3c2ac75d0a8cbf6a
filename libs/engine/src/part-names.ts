import type { Needs, Parts } from '@arcade/protocol';
import type { Frame, Led } from './frame';

/** Firmwares list them in different orders. */
const ARROWS = ['up', 'down', 'left', 'right'];

/** Gives each wanted name a part of its own: the one that it prefers, or else the first that is left. */
function paired(
  wanted: string[],
  parts: string[],
  preferred: (name: string) => string | undefined,
): Map<string, string> {
  const free = new Set(parts);
  const pairs = new Map<string, string>();
  const take = (name: string, part: string | undefined): unknown =>
    !pairs.has(name) && part !== undefined && free.delete(part) && pairs.set(name, part);
  for (const name of wanted) take(name, preferred(name));
  for (const name of wanted) take(name, [...free][0]);
  return pairs;
}

/** Translates between a game's names for buttons and LEDs and one box's, where the game takes any names. */
export class PartNames {
  private constructor(
    /** By the game's name, the box's. */
    readonly buttons: ReadonlyMap<string, string>,
    private readonly leds: ReadonlyMap<string, string>,
  ) {}

  /** None if there is nothing to translate. */
  static of({ buttons: ownButtons = [], leds: ownLeds = [] }: Parts, needs: Needs): PartNames | undefined {
    if (!needs.anyNames) return undefined;
    const lit = ownButtons.filter((button) => ownLeds.includes(button));
    const arrows = ARROWS.filter((arrow) => ownButtons.includes(arrow));
    const buttons = paired(needs.buttons ?? [], [...lit, ...arrows, ...ownButtons], (name) => name);
    const leds = paired(needs.leds ?? [...buttons.keys()], ownLeds, (name) => buttons.get(name) ?? name);
    return [...buttons, ...leds].some(([name, own]) => name !== own) ? new PartNames(buttons, leds) : undefined;
  }

  /** What the game calls one of the box's buttons. One that it has no use for keeps its name. */
  forGame(button: string): string {
    for (const [name, own] of this.buttons) if (own === button) return name;
    return button;
  }

  forBox(frame: Frame): Frame {
    const renamed = (leds: readonly Led[] = []): Led[] => leds.map((led) => this.leds.get(led as string) ?? led);
    const { leds: { on, show } = {}, echo } = frame;
    const steps = show?.steps.map(([lit, ...times]) => [renamed(lit), ...times] as const) ?? [];
    const echoes = Object.entries(echo ?? {}).map(
      ([button, feedback]) =>
        [this.buttons.get(button) ?? button, { ...feedback, leds: renamed(feedback.leds) }] as const,
    );
    return {
      ...frame,
      leds: { on: renamed(on), show: show && { ...show, steps } },
      echo: echo && Object.fromEntries(echoes),
    };
  }
}
