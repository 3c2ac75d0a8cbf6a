import type { WebSocket } from 'ws';

const MAX_FRAMES = 100;
const WITHIN_MS = 10_000;

/** Drops a socket that sends far more frames of a kind than any keepalive does. ws does so itself for pings. */
export function limitChatter(socket: WebSocket, kind: 'pong' | 'message'): void {
  let frames = 0;
  let forgetAt = 0;
  socket.on(kind, () => {
    const now = performance.now();
    if (now >= forgetAt) [frames, forgetAt] = [0, now + WITHIN_MS];
    if (++frames === MAX_FRAMES + 1) socket.terminate();
  });
}
