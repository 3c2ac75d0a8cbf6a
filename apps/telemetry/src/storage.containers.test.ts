import { silentLog } from '@arcade/service';
import { openPostgres } from '@arcade/service/database/postgres';
import { type Started, startPostgres } from '@arcade/testing/containers';
import { describeStorage } from './testing/storage';

let postgres: Started;
beforeAll(async () => (postgres = await startPostgres()), 180_000);
afterAll(() => postgres.container.stop());

describe('on PostgreSQL', () => describeStorage(() => openPostgres(postgres.url, silentLog, { wait: true })));
