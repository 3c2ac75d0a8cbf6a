// An error may quote what it refuses, but never at length.
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { limitOf } from './bodies';

const MAX_MESSAGE_LENGTH = 1000;

/** Both ends stay, since a message ends with the mend. */
function shortened(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return `${message.slice(0, MAX_MESSAGE_LENGTH / 2)}…${message.slice(1 - MAX_MESSAGE_LENGTH / 2)}`;
}

/** The refusal of an upload is left whole: it is for the operator, and names each wrong row. */
export function shortenErrors(fastify: FastifyInstance): void {
  fastify.addHook<{ message?: unknown }>('preSerialization', (request, reply, payload, done) => {
    const isWhole = reply.statusCode < 400 || limitOf(request).isUpload;
    if (isWhole || typeof payload.message !== 'string') return done(null, payload);
    done(null, { ...payload, message: shortened(payload.message) });
  });
}

/** Answers a path that the router cannot read. No hook sees such a request, so its body is not waited for. */
export function refusePath({ statusCode = 400, message }: FastifyError, _: FastifyRequest, reply: FastifyReply): void {
  void reply
    .status(statusCode)
    .header('connection', 'close')
    .send({ statusCode, message: shortened(message) });
}
