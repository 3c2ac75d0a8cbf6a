import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Process, scratchFolder } from './process';
import type { Program } from './programs';
import { until } from './until';

const PRIVATE_MOUNTS = ['--map-root-user', '--mount'];

export const UNSHARE: Program = {
  names: ['unshare'],
  install: 'it is part of Linux, which must let this user make namespaces',
  works: () => spawnSync('unshare', [...PRIVATE_MOUNTS, 'mount', '-t', 'tmpfs', 'trial', '/mnt']).status === 0,
};

/** A real file system that a test can fill. Only programs started with its `launcher` see it, and it goes with the test. */
export class SmallDisk {
  readonly launcher: string[];
  /** Where the test itself finds `folder`. */
  readonly outside: string;

  private constructor(
    readonly folder: string,
    private readonly holder: Process,
  ) {
    this.launcher = ['nsenter', `--target=${holder.child.pid}`, '--user', '--mount', '--preserve-credentials'];
    this.outside = `/proc/${holder.child.pid}/root${folder}`;
  }

  static async mount(megabytes: number): Promise<SmallDisk> {
    const folder = scratchFolder();
    const script = `mount -t tmpfs -o size=${megabytes}m small "$0" && echo mounted && exec cat`;
    const holder = new Process('unshare', [...PRIVATE_MOUNTS, 'sh', '-c', script, folder]);
    await until(() => holder.stdout.includes('mounted'));
    return new SmallDisk(folder, holder);
  }

  fill({ leaving = 0 } = {}): void {
    const { bsize, bfree } = statfsSync(this.outside);
    try {
      // With nothing to leave, more than fits: a write may free some room meanwhile.
      const bytes = leaving > 0 ? bsize * bfree - leaving : bsize * bfree * 2;
      writeFileSync(join(this.outside, 'filler'), Buffer.alloc(bytes), { flag: 'a' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    }
  }

  makeRoom(): void {
    rmSync(join(this.outside, 'filler'));
  }

  makeReadOnly(): void {
    const [command = '', ...args] = this.launcher;
    execFileSync(command, [...args, 'mount', '-o', 'remount,bind,ro', this.folder]);
  }

  async unmount(): Promise<void> {
    await this.holder.stop();
  }
}
