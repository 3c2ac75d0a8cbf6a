import { version } from '@arcade/service/package';
import { Command } from 'commander';
import { addBackup } from './commands/backup';
import { addBoxes } from './commands/boxes';
import { addBridge } from './commands/bridge';
import { addProvision } from './commands/provision';
import { addReplay } from './commands/replay';
import { addRestore } from './commands/restore';
import { addServe } from './commands/serve';
import { addSimulate } from './commands/simulate';
import { addStart } from './commands/start';

const program = new Command('arcade').version(version).enablePositionalOptions();
for (const add of [
  addStart,
  addServe,
  addBoxes,
  addProvision,
  addBridge,
  addSimulate,
  addReplay,
  addBackup,
  addRestore,
])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  // A command says what is wrong, and how to mend it, in the message of what it throws.
  console.error(process.env.ARCADE_LOG_LEVEL === 'debug' || !(error instanceof Error) ? error : error.message);
  process.exit(1);
}
