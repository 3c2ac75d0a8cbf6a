import rateLimit from '@fastify/rate-limit';
import { HttpException, HttpStatus } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';
import { bearerOf, type Operator } from './operator';

/** One address may ask only so much in a minute, and guess only a few tokens. */
export async function limitRequests(fastify: FastifyInstance, operator: Operator, perMinute: number): Promise<void> {
  fastify.addHook('onRequest', (request, reply, done) => {
    if (!bearerOf(request) || !operator.guesses.isBarred(request.ip)) return done();
    const message = 'Too many wrong tokens have come from your address. Try again in a minute.';
    void reply
      .status(HttpStatus.TOO_MANY_REQUESTS)
      .header('retry-after', 60)
      .send({ statusCode: HttpStatus.TOO_MANY_REQUESTS, message });
  });
  fastify.addHook('onResponse', (request, reply, done) => {
    if (reply.statusCode === 401 && bearerOf(request)) operator.guesses.failed(request.ip);
    done();
  });

  await fastify.register(rateLimit, {
    max: perMinute,
    timeWindow: '1 minute',
    allowList: (request) => operator.sent(request) || request.routeOptions.url?.startsWith('/internal/') === true,
    onExceeded: (request) => bearerOf(request) && operator.guesses.failed(request.ip),
    errorResponseBuilder: (_request, { after }) =>
      new HttpException(
        `Too many requests have come from your address. Try again in ${after}.`,
        HttpStatus.TOO_MANY_REQUESTS,
      ),
  });
}
