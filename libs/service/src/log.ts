import { type LogFn, pino } from 'pino';
import pretty from 'pino-pretty';

/** A pino logger, as a class so that Nest can inject it. Pass an error as `{ err }`. */
export abstract class Log {
  abstract debug: LogFn;
  abstract info: LogFn;
  abstract warn: LogFn;
  abstract error: LogFn;
}

/** Errors from clients carry their options, logins included, so only these fields are kept. */
function describeError(error: unknown): unknown {
  return error instanceof Error ? { message: error.message, stack: error.stack } : error;
}

/** Readable on a terminal, and JSON anywhere else. */
export function createLog(service: string, level: string): Log {
  // The log may be a file on the very disk that is full. A line is then lost, and play goes on.
  process.stdout.on('error', () => undefined);
  const stream = process.stdout.isTTY
    ? pretty({ ignore: 'service', translateTime: 'SYS:HH:MM:ss', singleLine: true, sync: true })
    : process.stdout;
  return pino(
    {
      level,
      base: { service },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      redact: ['token', 'password', '*.token', '*.password'],
    },
    stream,
  );
}

export const silentLog: Log = pino({ enabled: false });
