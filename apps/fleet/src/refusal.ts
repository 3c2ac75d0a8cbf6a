/** A request that is turned down. The HTTP server answers with this status and message. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: 400 | 401 | 403 | 404 | 409 | 410 | 413 | 415 | 429,
    message: string,
  ) {
    super(message);
  }
}
