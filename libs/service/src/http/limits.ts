import rateLimit, { type FastifyRateLimitStore } from '@fastify/rate-limit';
import { HttpException, HttpStatus } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest, onRequestHookHandler } from 'fastify';
import type { Keys } from '../access/keys';
import { isSameSecret, type Secrets } from '../secrets';
import type { BoxTokens } from './box-tokens';
import { bearerOf, TOO_MANY_GUESSES } from './guesses';
import { MinuteCounts } from './minute-counts';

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
  keys: Keys,
  secrets: Secrets,
  boxTokens: BoxTokens,
  perMinute: number,
): Promise<void> {
  const countGuess = (request: FastifyRequest): void => {
    const token = bearerOf(request);
    if (token && !boxTokens.has(token) && !keys.endOf(token) && !keys.authenticate(token))
      keys.guesses.failed(request.ip);
  };
  const isUnlimited = (request: FastifyRequest): boolean =>
    keys.authenticate(bearerOf(request)) !== undefined ||
    isSameSecret(bearerOf(request), secrets.gatewayToken) ||
    request.routeOptions.url?.startsWith('/internal/') === true;
  const refuseIfBarred: onRequestHookHandler = (request, reply, done) => {
    if (!bearerOf(request) || !keys.guesses.isBarred(request.ip)) return done();
    void reply.header('retry-after', 60);
    done(new HttpException(TOO_MANY_GUESSES, HttpStatus.TOO_MANY_REQUESTS));
  };

  // Once more after the body, or guesses that held theirs back would all pass before any was counted.
  fastify.addHook('onRequest', refuseIfBarred).addHook('preHandler', refuseIfBarred);
  fastify.addHook('onRequest', (request) => keys.lookFor(bearerOf(request)));
  // Before the answer leaves, since a guesser need not stay to the end of it.
  fastify.addHook('onSend', (request, reply, _payload, done) => {
    if (reply.statusCode === 401) countGuess(request);
    done();
  });

  await fastify.register(rateLimit, {
    max: perMinute,
    store: MonotonicStore,
    allowList: isUnlimited,
    // A key would have been let through, so this refusal too says that a token is wrong.
    onExceeded: countGuess,
    errorResponseBuilder: (_request, { after }) =>
      new HttpException(
        `Too many requests have come from your address. Try again in ${after}.`,
        HttpStatus.TOO_MANY_REQUESTS,
      ),
  });
}
