import rateLimit, { type FastifyRateLimitStore } from '@fastify/rate-limit';
import { HttpException, HttpStatus } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest, onRequestHookHandler } from 'fastify';
import type { BoxTokens } from './box-tokens';
import { MinuteCounts } from './minute-counts';
import { bearerOf, type Operator, TOO_MANY_GUESSES } from './operator';

/** The plugin's own store goes by the wall clock, so a minute would last an hour if that were put back. */
class MonotonicStore implements FastifyRateLimitStore {
  private readonly requests = new MinuteCounts();

  incr(address: string, done: Parameters<FastifyRateLimitStore['incr']>[1]): void {
    const { count, endsAt } = this.requests.add(address);
    done(null, { current: count, ttl: Math.floor(endsAt - performance.now()) });
  }

  child(): MonotonicStore {
    return new MonotonicStore();
  }
}

/** One address may ask only so much in a minute, and guess only a few tokens. */
export async function limitRequests(
  fastify: FastifyInstance,
  operator: Operator,
  boxTokens: BoxTokens,
  perMinute: number,
): Promise<void> {
  const countGuess = (request: FastifyRequest): void => {
    const token = bearerOf(request);
    if (token && !boxTokens.has(token)) operator.guesses.failed(request.ip);
  };
  const refuseIfBarred: onRequestHookHandler = (request, reply, done) => {
    if (!bearerOf(request) || !operator.guesses.isBarred(request.ip)) return done();
    void reply.header('retry-after', 60);
    done(new HttpException(TOO_MANY_GUESSES, HttpStatus.TOO_MANY_REQUESTS));
  };

  // Once more after the body, or guesses that held theirs back would all pass before any was counted.
  fastify.addHook('onRequest', refuseIfBarred).addHook('preHandler', refuseIfBarred);
  // Before the answer leaves, since a guesser need not stay to the end of it.
  fastify.addHook('onSend', (request, reply, _payload, done) => {
    if (reply.statusCode === 401) countGuess(request);
    done();
  });

  await fastify.register(rateLimit, {
    max: perMinute,
    store: MonotonicStore,
    allowList: (request) => operator.sent(request) || request.routeOptions.url?.startsWith('/internal/') === true,
    // The operator would have been let through, so this refusal too says that a token is wrong.
    onExceeded: countGuess,
    errorResponseBuilder: (_request, { after }) =>
      new HttpException(
        `Too many requests have come from your address. Try again in ${after}.`,
        HttpStatus.TOO_MANY_REQUESTS,
      ),
  });
}
