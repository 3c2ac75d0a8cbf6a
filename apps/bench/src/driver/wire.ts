import type { Parts } from '@arcade/protocol';

/** No buzzer, so that every server has only frames to send. */
export const PARTS: Parts = { buttons: ['up', 'down'], oled: [128, 64] };

/** One box's connection to a server, in that server's own protocol. */
export interface Wire {
  button(name: string, down: boolean): void;
  /** Both ways, since it connected. */
  bytes(): number;
  close(): void;
}

export type Dial = (box: number, onFrame: (payload: Uint8Array) => void) => Promise<Wire>;
