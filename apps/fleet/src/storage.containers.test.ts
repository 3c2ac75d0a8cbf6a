import { silentLog } from '@arcade/service';
import { openPostgres } from '@arcade/service/database/postgres';
import { startPostgres } from '@arcade/testing/containers';
import { describeStorage } from './testing/storage';

let postgres;
beforeAll(async () => (postgres = await startPostgres()), 120_000);
afterAll(() => postgres.container.stop());

describe('on PostgreSQL', () => describeStorage(() => openPostgres(postgres.url, silentLog, { wait: true })));
