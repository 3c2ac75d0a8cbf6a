import { randomBytes } from 'node:crypto';
import type { Driver, Line } from './driver';
import { Link } from './link';
import { readReport } from './messages';
import { UnoBox, type UnoOptions } from './uno-box';

/** Time enough for a board to come out of its bootloader, or to give up on an earlier bridge. */
const SILENCE_MS = 8000;

/** An UNO that runs the sketch in devices/uno. */
export class Uno implements Driver {
  private readonly link: Link;
  private box: UnoBox | undefined;
  private heardAt = performance.now();

  constructor(line: Line, options: UnoOptions) {
    // One for the port, so that a board that resets before it has stored the id does not become another box.
    const madeUpId = `uno-${randomBytes(3).toString('hex')}`;
    this.link = new Link((bytes) => line.write(bytes), {
      restart: () => {
        this.box?.end();
        this.box = new UnoBox(line, this.link, { ...options, madeUpId });
      },
      receive: (message) => {
        const report = readReport(message);
        if (report) this.box?.receive(report);
      },
      next: () => this.box?.orders?.next(),
    });
  }

  get isSilent(): boolean {
    return performance.now() - this.heardAt > SILENCE_MS;
  }

  read(bytes: Uint8Array): void {
    if (this.link.read(bytes)) this.heardAt = performance.now();
  }

  close(): void {
    this.link.close();
    this.box?.end();
  }
}
