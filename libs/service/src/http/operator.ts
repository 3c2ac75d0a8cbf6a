import {
  applyDecorators,
  type CanActivate,
  type ExecutionContext,
  Injectable,
  UnauthorizedException,
  UseGuards,
} from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { isSameSecret, type Secrets } from '../secrets';
import { MinuteCounts } from './minute-counts';

const FAILURES_PER_MINUTE = 30;
export const TOO_MANY_GUESSES = 'Too many wrong tokens have come from your address. Try again in a minute.';

type HasHeaders = Pick<FastifyRequest, 'headers'>;

export const bearerOf = ({ headers }: HasHeaders): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

/** Counts an address's failed guesses, and forgets them a minute after the first. */
export class Guesses {
  private readonly failures = new MinuteCounts();

  constructor(private readonly limit = FAILURES_PER_MINUTE) {}

  /** While this holds, refuse even a right guess: otherwise the limit limits nothing. */
  isBarred(address: string): boolean {
    return this.failures.of(address) >= this.limit;
  }

  failed(address: string): void {
    this.failures.add(address);
  }
}

/** Knows the operator. The HTTP server counts each refused token that is no box's as a failed guess. */
export class Operator {
  readonly guesses = new Guesses();

  constructor(private readonly secrets: Secrets) {}

  hasToken(token: string | undefined): boolean {
    return isSameSecret(token, this.secrets.adminToken);
  }

  sent(request: HasHeaders): boolean {
    return this.hasToken(bearerOf(request));
  }
}

export function notTheOperator(request: HasHeaders): UnauthorizedException {
  const cause = bearerOf(request) ? "That is not the operator's token" : "This needs the operator's token";
  return new UnauthorizedException(
    `${cause}. Send "Authorization: Bearer <token>" with the token of the sign-in link.`,
  );
}

@Injectable()
class OperatorGuard implements CanActivate {
  constructor(private readonly operator: Operator) {}

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (this.operator.sent(request)) return true;
    throw notTheOperator(request);
  }
}

/** Keeps a route or a whole controller for the operator. */
export const OperatorOnly = (): MethodDecorator & ClassDecorator =>
  applyDecorators(UseGuards(OperatorGuard), ApiBearerAuth());
