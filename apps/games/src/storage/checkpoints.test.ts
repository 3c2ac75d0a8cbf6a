import { join } from 'node:path';
import { openSqlite } from '@arcade/service/database/sqlite';
import { scratchFolder } from '@arcade/testing';
import { checkpointsSuite } from '../testing/checkpoints-suite';

describe('on SQLite', () => checkpointsSuite(() => openSqlite(join(scratchFolder(), 'arcade.db'))));
