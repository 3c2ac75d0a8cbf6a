/** How a player works a box. A box that is drawn without controls is only to be looked at. */
export interface Controls {
  held: ReadonlySet<string>;
  /** `at` is the event's own time, since a busy page hears of it late. */
  hold: (button: string, down: boolean, at?: number) => void;
  sense: (sensor: string, value: number) => void;
  /** Another person plays the other seat. */
  hasOpponent?: boolean;
}

export const DIRECTIONS = ['up', 'left', 'right', 'down'];
export const COMMANDS = ['restart', 'pause'];

/** The buttons that are neither a direction nor a command: the big round ones. */
export const domesOf = (buttons: readonly string[]): string[] =>
  buttons.filter((button) => !DIRECTIONS.includes(button) && !COMMANDS.includes(button));
