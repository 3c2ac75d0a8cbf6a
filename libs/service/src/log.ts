import { printable } from '@arcade/protocol/printable';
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

/** Each text is escaped by itself, since the terminal's formatter undoes JSON's own escapes. */
function printableLine(json: string): string {
  const entry: unknown = JSON.parse(json, (_, value: unknown) =>
    typeof value === 'string' ? printable(value) : value,
  );
  return `${JSON.stringify(entry)}\n`;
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
      hooks: { streamWrite: printableLine },
      redact: ['token', 'password', '*.token', '*.password'],
    },
    stream,
  );
}

export const silentLog: Log = pino({ enabled: false });
