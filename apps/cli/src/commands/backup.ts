import { once } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { randomToken, readSecrets, Settings, silentLog } from '@arcade/service';
import { openDatabase, sqliteFileIn } from '@arcade/service/database/open';
import { schemasOf } from '@arcade/service/run';
import type { Command } from 'commander';
import { DateTime } from 'luxon';
import { describeTally, type Tally } from '../backup/archive';
import { dump } from '../backup/dump';
import { PIPE, storageSettings } from '../backup/settings';
import { withSettings } from '../flags';
import { services } from '../services';

/** The file gets its name only once it is whole and on the disk. Only its owner can read the secrets in it. */
async function intoFile(file: string, write: (output: Writable) => Promise<Tally>): Promise<Tally> {
  if (existsSync(file)) throw new Error(`${file} is there already, and is left untouched. Choose another name.`);
  const draft = `${file}.${randomToken(4)}.part`;
  const output = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
  try {
    await once(output, 'open');
    const tally = await write(output);
    await rename(draft, file);
    return tally;
  } catch (error) {
    output.destroy();
    await rm(draft, { force: true }).catch(() => undefined);
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new Error(`Cannot write ${file} (${code}). Check that its folder exists and has room.`, { cause: error });
  }
}

async function backUp(file: string, settings: Settings): Promise<void> {
  const storage = settings.read(storageSettings);
  if (!storage.databaseUrl && !existsSync(sqliteFileIn(storage.data))) {
    throw new Error(`${resolve(storage.data)} holds no arcade. Name its folder with --data, or give --database-url.`);
  }
  const stored = readSecrets(storage.data);
  const fleetSecret = storage.fleetSecret ?? stored?.fleetSecret;
  if (!fleetSecret) {
    throw new Error("Without the fleet's secret no box could log in after a restore. Set ARCADE_FLEET_SECRET.");
  }
  if (file === PIPE && process.stdout.isTTY) throw new Error('A backup is not text. Send it to a file or a pipe.');

  const secrets = { fleetSecret, adminToken: storage.adminToken ?? stored?.adminToken ?? randomToken() };
  const database = await openDatabase(storage, silentLog, { onlyToRead: true });
  try {
    const write = (output: Writable): Promise<Tally> => dump(database, schemasOf(services), secrets, output);
    if (file === PIPE) console.error(`Backed up ${describeTally(await write(process.stdout))}.`);
    else
      console.log(
        `Backed up ${describeTally(await intoFile(file, write))} to ${file}. It holds the secrets: keep it safe.`,
      );
  } finally {
    await database.close();
  }
}

export function addBackup(program: Command): void {
  const backup = program
    .command('backup')
    .description('save boxes, scores and secrets in one file, while the arcade runs or not')
    .argument('[file]', `a new file, or ${PIPE} for standard output (default: arcade-<date>-<time>.backup)`);
  withSettings(backup, storageSettings).action((file: string | undefined, flags: Record<string, unknown>) =>
    backUp(file ?? `arcade-${DateTime.now().toFormat('yyyy-MM-dd-HHmmss')}.backup`, new Settings(flags)),
  );
}
