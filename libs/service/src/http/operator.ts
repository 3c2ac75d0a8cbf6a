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

const FAILURES_PER_MINUTE = 30;
const MINUTE_MS = 60_000;
const MAX_ADDRESSES = 100_000;

type HasHeaders = Pick<FastifyRequest, 'headers'>;

export const bearerOf = ({ headers }: HasHeaders): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

/** Counts failed guesses by address, and forgets them all once a minute. */
export class Guesses {
  private readonly failures = new Map<string, number>();
  private forgetAt = 0;

  constructor(private readonly limit = FAILURES_PER_MINUTE) {}

  /** While this holds, refuse even a right guess: otherwise the limit limits nothing. */
  isBarred(address: string): boolean {
    return Date.now() < this.forgetAt && (this.failures.get(address) ?? 0) >= this.limit;
  }

  failed(address: string): void {
    if (Date.now() >= this.forgetAt || this.failures.size >= MAX_ADDRESSES) {
      this.failures.clear();
      this.forgetAt = Date.now() + MINUTE_MS;
    }
    this.failures.set(address, (this.failures.get(address) ?? 0) + 1);
  }
}

/** Knows the operator. The HTTP server counts each 401 to a request with a token as a failed guess. */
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

@Injectable()
class OperatorGuard implements CanActivate {
  constructor(private readonly operator: Operator) {}

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (this.operator.sent(request)) return true;
    const cause = bearerOf(request) ? "That is not the operator's token" : "This needs the operator's token";
    throw new UnauthorizedException(
      `${cause}. Send "Authorization: Bearer <token>" with the token of the sign-in link.`,
    );
  }
}

/** Keeps a route or a whole controller for the operator. */
export const OperatorOnly = (): MethodDecorator & ClassDecorator =>
  applyDecorators(UseGuards(OperatorGuard), ApiBearerAuth());
