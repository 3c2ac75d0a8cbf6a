import { execFileSync } from 'node:child_process';
import { packageFile } from '@arcade/service/package';
import { scratchFolder } from '@arcade/testing';

/** A folder with `esp32` and `uno` as a release had them. Each archive is `git archive` of that release's `devices`. */
export function releasedFirmware(version: string): string {
  const folder = scratchFolder();
  execFileSync('tar', ['-xzf', packageFile(`devices/emulation/fixtures/firmware-${version}.tar.gz`), '-C', folder]);
  return folder;
}
