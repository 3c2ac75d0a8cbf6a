import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

const MAX_UNANSWERED = 32;

/** One read of a socket can hold thousands of requests, and Node begins them all before play gets a turn. */
export function limitPipelining(fastify: FastifyInstance): void {
  const unanswered = new WeakMap<Socket, number>();
  const count = (socket: Socket, change: number): number => {
    const total = (unanswered.get(socket) ?? 0) + change;
    unanswered.set(socket, total);
    return total;
  };

  fastify.addHook('onRequest', ({ socket }, reply, done) => {
    if (count(socket, 1) <= MAX_UNANSWERED) {
      reply.raw.once('finish', () => count(socket, -1));
    } else {
      reply.hijack();
      socket.destroy();
    }
    done();
  });
}
