import { execFileSync } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './process';
import type { Program } from './programs';

export const FAKETIME: Program = { names: ['faketime'], install: 'apt install faketime' };

/**
 * A system clock that a test can set, as NTP does on a computer without a battery. Start a program with its `env`,
 * inside `describeWith([FAKETIME], …)`. That program's monotonic clock runs on undisturbed.
 */
export class WallClock {
  readonly env: Record<string, string>;
  private readonly file = join(scratchFolder(), 'offset');

  constructor(offsetMs = 0) {
    this.setOffset(offsetMs);
    this.env = {
      // Only the command knows where its library is.
      LD_PRELOAD: execFileSync('faketime', ['-m', 'now', 'printenv', 'LD_PRELOAD'], { encoding: 'utf8' }).trim(),
      FAKETIME_TIMESTAMP_FILE: this.file,
      FAKETIME_NO_CACHE: '1',
      FAKETIME_DONT_FAKE_MONOTONIC: '1',
      NO_FAKE_STAT: '1',
    };
  }

  /** Puts the clock this far ahead of the true time, or behind it. */
  setOffset(ms: number): void {
    writeFileSync(`${this.file}.new`, `${ms < 0 ? '' : '+'}${Math.round(ms / 1000)}\n`);
    renameSync(`${this.file}.new`, this.file);
  }
}
