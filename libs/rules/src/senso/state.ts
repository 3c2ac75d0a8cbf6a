import type { Progress } from '@arcade/engine';

export const COLOURS = ['red', 'yellow', 'green', 'blue'] as const;
export type Colour = (typeof COLOURS)[number];

export const ROUNDS = 10;
export const SEQUENCE_LENGTH = 10;
export const FLASH_MS = 300;
export const GAP_MS = 100;

export interface SensoState extends Progress {
  phase: 'waiting' | 'dark' | 'showing' | 'answering' | 'wrong' | 'fanfare' | 'victory';
  since: number;
  /** Counts from 0. */
  round: number;
  sequence: Colour[];
  /** The longest part of this round's sequence that has been repeated. The next to be shown is one longer. */
  repeated: number;
  /** How many colours of the present length have been pressed. */
  answered: number;
}

/** How long a colour is shown: 1,000 ms in the first round and 100 ms in the last. */
export const beatMsOf = ({ round }: SensoState): number => (ROUNDS - round) * 100;
