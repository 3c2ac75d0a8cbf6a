import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Log } from '../log';

/** Gives every HTTP error a `message` in one line. What went wrong inside is logged, and not told. */
@Catch()
export class ErrorFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: Error & { statusCode?: number }, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const isExpected = error instanceof HttpException || (error.statusCode ?? 500) < 500;
    const statusCode = error instanceof HttpException ? error.getStatus() : (error.statusCode ?? 500);
    if (!isExpected) this.log.error({ err: error, route: reply.request.routeOptions.url }, 'A request failed');
    const message = isExpected ? error.message : 'The server could not do that; its log says why. Try again shortly.';
    // Fastify would hang up on a body that is too large, and a sender that is still writing would never read why.
    reply.removeHeader('connection');
    void reply.status(statusCode).type('application/json').send({ statusCode, message });
  }
}
