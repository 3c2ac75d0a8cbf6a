import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, until } from '@arcade/testing';

/** A USB cable: a pseudo-terminal that exists while it is plugged in. */
export class Cable {
  readonly path = join(scratchFolder(), 'ttyACM0');
  /** Stands for interference, both ways: gives what arrives of a byte. */
  noise: (byte: number) => number[] = (byte) => [byte];
  private socat: ChildProcessWithoutNullStreams | undefined;

  constructor(private readonly toBoard: (bytes: number[]) => void) {}

  async plug(): Promise<void> {
    this.socat = spawn('socat', [`PTY,link=${this.path},rawer`, 'STDIO']);
    this.socat.stdout.on('data', (bytes: Buffer) => this.toBoard([...bytes].flatMap(this.noise)));
    await until(() => existsSync(this.path));
  }

  async unplug(): Promise<void> {
    const { socat } = this;
    this.socat = undefined;
    if (socat?.kill()) await once(socat, 'close');
  }

  toHost(bytes: number[]): void {
    if (bytes.length > 0) this.socat?.stdin.write(Uint8Array.from(bytes.flatMap(this.noise)));
  }
}
