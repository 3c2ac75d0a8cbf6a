import { once } from 'node:events';
import { createReadStream, existsSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readSecrets, secretsFileIn, Settings, silentLog, type Values, writeSecrets } from '@arcade/service';
import { claimDataFolder } from '@arcade/service/data-folder';
import { openDatabase, sqliteFileIn } from '@arcade/service/database/open';
import { schemasOf } from '@arcade/service/run';
import type { Command } from 'commander';
import { type Archive, describeTally, type Page, readArchive } from '../backup/archive';
import { fileAdvice } from '../backup/file-advice';
import { load } from '../backup/load';
import { PIPE, storageSettings } from '../backup/settings';
import { withSettings } from '../flags';
import { services } from '../services';

type Storage = Values<typeof storageSettings>;

async function openArchive(file: string): Promise<Archive> {
  if (file === PIPE) return readArchive(process.stdin, 'The input');
  const input = createReadStream(file);
  await once(input, 'open').catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read ${file} (${code}). ${fileAdvice(code, 'Name a file that "arcade backup" made.')}`);
  });
  if (statSync(file).isDirectory()) throw new Error(`${file} is a folder. Name one of the backups in it.`);
  return readArchive(input, file);
}

/** The folder's secrets are about to be replaced, and may be those of a fleet in the other kind of database. */
function refuseIfAnotherFleet({ data, databaseUrl }: Storage, fleetSecret: string): void {
  const hasSqlite = existsSync(sqliteFileIn(data));
  const stored = (databaseUrl ? hasSqlite : !hasSqlite) ? readSecrets(data) : undefined;
  if (!stored || stored.fleetSecret === fleetSecret) return;
  throw new Error(
    `${resolve(data)} holds another arcade, whose boxes would lose their tokens. Name a new folder with --data.`,
  );
}

async function restore({ header, pages }: Archive, storage: Storage): Promise<void> {
  if (storage.fleetSecret && storage.fleetSecret !== header.secrets.fleetSecret) {
    throw new Error(
      `ARCADE_FLEET_SECRET is not the backup's, so no box could log in. Set it to what "arcade restore --show-secret" prints.`,
    );
  }
  // Services on PostgreSQL that are given their secret have no data folder.
  const hasFolder = !(storage.databaseUrl && storage.fleetSecret);
  if (hasFolder) refuseIfAnotherFleet(storage, header.secrets.fleetSecret);
  let isSound = false;
  // After the last page has proved sound and before the commit, so that boxes are never there without their secret.
  async function* thenSecrets(): AsyncGenerator<Page> {
    yield* pages;
    if (hasFolder) writeSecrets(storage.data, header.secrets);
    isSound = true;
  }

  const isNewFolder = hasFolder && !existsSync(storage.data);
  const release = hasFolder ? claimDataFolder(storage.data) : undefined;
  const isNewFile = !storage.databaseUrl && !existsSync(sqliteFileIn(storage.data));
  const database = await openDatabase(storage, silentLog);
  try {
    const tally = await load(database, schemasOf(services), { header, pages: thenSecrets() });
    console.log(`Restored ${describeTally(tally)} as they were at ${header.at}. Every box keeps its token.`);
  } finally {
    await database.close();
    // Empty tables that were left behind would pass for the restored arcade.
    if (!isSound && isNewFile)
      for (const ending of ['', '-wal', '-shm']) rmSync(sqliteFileIn(storage.data) + ending, { force: true });
    release?.();
    if (!isSound && isNewFolder) rmSync(storage.data, { recursive: true });
  }
}

function restoreSecrets({ header }: Archive, { data }: Storage): void {
  const file = resolve(secretsFileIn(data));
  if (existsSync(file)) throw new Error(`${file} is there already, and is left untouched. Move it away first.`);
  if (!existsSync(data)) throw new Error(`There is no folder ${resolve(data)}. Name the arcade's with --data.`);
  writeSecrets(data, header.secrets);
  console.log(`Restored ${file}. The boxes' tokens and the sign-in link are those of ${header.at}.`);
}

export function addRestore(program: Command): void {
  const command = program
    .command('restore')
    .description('fill a new data folder or PostgreSQL database from a backup')
    .argument('<file>', `a file from "arcade backup", or ${PIPE} for standard input`)
    .option('--show-secret', "restore nothing, but print the backup's ARCADE_FLEET_SECRET as a line for .env")
    .option('--secrets-only', 'put back only secrets.json, in a data folder that has lost it');
  const { adminToken, ...restoreSettings } = storageSettings;
  withSettings(command, restoreSettings).action(async (file: string, flags: Record<string, unknown>) => {
    const storage = new Settings(flags).read(storageSettings);
    const archive = await openArchive(file);
    if (flags.showSecret) console.log(`ARCADE_FLEET_SECRET=${archive.header.secrets.fleetSecret}`);
    else if (flags.secretsOnly) restoreSecrets(archive, storage);
    else await restore(archive, storage);
  });
}
