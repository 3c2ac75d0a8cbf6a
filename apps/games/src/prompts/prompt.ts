import type { Frame } from '@arcade/engine';
import type { Texts } from '@arcade/engine/texts';

/** Presses this soon after a prompt appears were still meant for what came before it. */
export const DEAF_MS = 700;

/** A screen that takes one box over for a while. It runs on the server's clock. */
export interface Prompt {
  readonly endsAt: number;
  /** When it must next be advanced. */
  readonly wakeAt: number;
  frame(texts: Texts): Frame;
  /** It has come into view, for the first time or again. */
  show(now: number): void;
  button(name: string, down: boolean, now: number): void;
  advance(now: number): void;
}
