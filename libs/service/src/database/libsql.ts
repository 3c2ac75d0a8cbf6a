import { createRequire } from 'node:module';
import type Sqlite from 'libsql';

/** What to do where libsql's native part does not load. */
export function libsqlAdvice(platform: string, arch: string): string {
  if (platform !== 'win32')
    return `Check that libsql has a build for ${platform} on ${arch}, and install the arcade again.`;
  return arch === 'arm64'
    ? 'It has no build for Windows on ARM. Install the x64 build of Node, and then the arcade again.'
    : 'Install the Microsoft Visual C++ Redistributable: https://aka.ms/vs/17/release/vc_redist.x64.exe';
}

/** Only when it is needed, so that every other command works where it cannot be loaded. */
export function loadLibsql(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)('libsql') as typeof Sqlite;
  } catch (error) {
    const [cause] = (error as Error).message.split(/\r?\n/);
    const advice = libsqlAdvice(process.platform, process.arch);
    throw new Error(`The database library, libsql, cannot be loaded (${cause}). ${advice}`, { cause: error });
  }
}
