import { type Heartbeat, HEARTBEAT_MS, LIVE_REFUSED, type LiveGreeting } from '@arcade/protocol';
import { textOf } from '@arcade/service';
import type { ServerOptions, WebSocket } from 'ws';
import { z } from 'zod';
import { limitChatter } from '../chatter';
import type { Visit } from '../sockets';

const GREET_WITHIN_MS = 10_000;
export const TRY_AGAIN_LATER = 1013;

/** A reader sends nothing but its greeting. Should it send more, play gets a turn between any two messages. */
export const FEED_OPTIONS: ServerOptions = { maxPayload: 4096, allowSynchronousEvents: false };

const greetingSchema = z.object({ token: z.string().nullish(), heartbeat: z.boolean().catch(false) });

function parse(text: string): LiveGreeting | undefined {
  try {
    const { token, heartbeat } = greetingSchema.parse(JSON.parse(text));
    return { token: token ?? undefined, heartbeat };
  } catch {
    return undefined;
  }
}

function sendHeartbeats(socket: WebSocket): void {
  const text = JSON.stringify({ type: 'heartbeat' } satisfies Heartbeat);
  const timer = setInterval(() => socket.send(text), HEARTBEAT_MS).unref();
  socket.once('close', () => clearInterval(timer));
}

/** Calls back with a reader's greeting. A socket that sends none, or something else, is closed. */
export function onGreeting({ socket }: Visit, listener: (greeting: LiveGreeting) => void): void {
  const timer = setTimeout(() => socket.close(TRY_AGAIN_LATER, 'No greeting came.'), GREET_WITHIN_MS).unref();
  socket.once('close', () => clearTimeout(timer));
  limitChatter(socket, 'message');
  socket.once('message', (data: Buffer) => {
    clearTimeout(timer);
    const greeting = parse(textOf(data));
    if (greeting?.heartbeat) sendHeartbeats(socket);
    if (greeting) listener(greeting);
    else socket.close(LIVE_REFUSED, 'Begin with a greeting such as {"token":"..."} or {}.');
  });
}
