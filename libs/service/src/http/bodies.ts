// What a request's body may cost: how much of it is read, and how long it is waited for.
import { type BodyLimit, bodyLimitOf } from '@arcade/protocol/http/body-limits';
import { HttpStatus, PayloadTooLargeException } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { noKey } from '../access/allow';
import type { Keys } from '../access/keys';
import { bearerOf } from './guesses';

/** A body must be whole by then. An upload gets as long again, for as long as more of it keeps coming. */
const BODY_WITHIN_MS = 20_000;
/** Many clients send all of a body before they read the answer, so this much of a refused one is let in and dropped. */
const MAX_DISCARDED_BYTES = 1024 * 1024;
/** Closing at once would reset the connection, and the answer might be lost with it. */
const CLOSE_AFTER_MS = 2000;

export const limitOf = ({ method, routeOptions }: FastifyRequest): BodyLimit => bodyLimitOf(method, routeOptions.url);

const announcedBytes = ({ headers }: FastifyRequest): number => Number(headers['content-length'] ?? 0);

const isBodyPending = (request: FastifyRequest): boolean =>
  !request.raw.complete && (announcedBytes(request) > 0 || 'transfer-encoding' in request.headers);

/** Call it before any route, or any hook that does work, is added, so that size is what is checked first. */
export function limitBodies(fastify: FastifyInstance, keys: Keys): void {
  const hasKey = (request: FastifyRequest): boolean => keys.authenticate(bearerOf(request)) !== undefined;
  // A barred guesser must not be able to tell the right token by how patient the server is.
  const isOperatorsUpload = (request: FastifyRequest): boolean =>
    limitOf(request).isUpload === true && hasKey(request) && !keys.guesses.isBarred(request.ip);

  // Fastify counts the bytes of a body that does not announce its length.
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = Math.max(...[route.method].flat().map((method) => bodyLimitOf(method, route.url).bytes));
  });

  fastify.addHook('onRequest', (request, reply, done) => {
    if (isBodyPending(request)) limitWait(request, reply, isOperatorsUpload(request));
    const { bytes, tooLarge } = limitOf(request);
    if (announcedBytes(request) <= bytes) return done();
    const message = tooLarge ?? `The body is over the ${bytes / 1024} KiB that this route takes. Send less.`;
    done(new PayloadTooLargeException(message));
  });

  // A route's own guard is asked only once the body has been read and parsed.
  fastify.addHook('preParsing', (request, _reply, _payload, done) => {
    done(limitOf(request).isUpload && !hasKey(request) ? noKey(keys, bearerOf(request)) : null);
  });

  fastify.addHook('onSend', (request, _reply, _payload, done) => {
    if (isBodyPending(request) && !isOperatorsUpload(request)) discardRest(request);
    done();
  });
}

function limitWait({ raw }: FastifyRequest, reply: FastifyReply, mayBeSlow: boolean): void {
  const { socket } = raw;
  let bytesRead = socket.bytesRead;
  const timer = setInterval(() => {
    const isComing = mayBeSlow && socket.bytesRead > bytesRead;
    bytesRead = socket.bytesRead;
    if (isComing && !raw.complete) return;
    clearInterval(timer);
    if (raw.complete) return;
    if (reply.raw.headersSent) return void socket.destroy();
    const statusCode = HttpStatus.REQUEST_TIMEOUT;
    const message = 'The rest of the request did not come in time. Check the connection, and send it again.';
    void reply.status(statusCode).header('connection', 'close').send({ statusCode, message });
  }, BODY_WITHIN_MS).unref();
  raw.once('close', () => clearInterval(timer));
}

/** Node would read all that is left, however much, to keep the connection for another request. */
function discardRest({ raw }: FastifyRequest): void {
  let bytes = 0;
  raw.on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) <= MAX_DISCARDED_BYTES) return;
    const { socket } = raw.pause();
    socket.end();
    setTimeout(() => socket.destroy(), CLOSE_AFTER_MS).unref();
  });
}
