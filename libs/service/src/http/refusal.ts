import type { Problem } from '@arcade/protocol/http/problem';

/** A request that is turned down. The message is for programmers; give a `problem` if a page can meet it. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: 400 | 401 | 403 | 404 | 409 | 410 | 413 | 415 | 429,
    message: string,
    readonly problem?: Problem,
  ) {
    super(message);
  }
}
