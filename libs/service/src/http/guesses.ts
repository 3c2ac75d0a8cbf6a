import type { FastifyRequest } from 'fastify';
import { MinuteCounts } from './minute-counts';

const FAILURES_PER_MINUTE = 30;
export const TOO_MANY_GUESSES = 'Too many wrong tokens have come from your address. Try again in a minute.';

export const bearerOf = ({ headers }: Pick<FastifyRequest, 'headers'>): string | undefined =>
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
