import { format } from 'node:util';
import { printable } from '@arcade/protocol/printable';

/**
 * Commands print what files, boxes and servers say, and an escape code in that could clear or forge the screen.
 * They all print through the console, so it is escaped here for them all.
 */
export function escapeConsole(): void {
  for (const method of ['debug', 'log', 'info', 'warn', 'error'] as const) {
    const print = console[method].bind(console);
    console[method] = (...parts: unknown[]) => print(printable(format(...parts)));
  }
}
