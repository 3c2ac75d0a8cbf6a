import {
  type AccessTables,
  Audit,
  Bus,
  Database,
  Log,
  Repeating,
  Settings,
  type SettingTable,
  wholeNumberSchema,
} from '@arcade/service';
import type { ContestTables } from '@arcade/service/contests';
import { ageLimit } from '@arcade/service/database/ageing';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { sql } from 'kysely';
import { changeScores } from './scores';
import type { ScoreTables } from './tables';
import { writing } from './transaction';

const ROUND_MS = 10_000;
/** Few enough that a match which ends meanwhile hardly waits. */
const ROWS_PER_STEP = 50;

export const forgettingSettings = {
  forgetNamesAfterDays: {
    help: "take players' names off scores of this age, and keep the scores (default: never)",
    value: 'days',
    schema: wholeNumberSchema(1, 36_500).optional(),
  },
} satisfies SettingTable;

/** Takes players' names off old scores, and out of old contests and entries of the audit log. */
@Injectable()
export class Forgetting implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly days: number | undefined;
  private rounds: Repeating | undefined;

  constructor(
    private readonly database: Database,
    private readonly audit: Audit,
    private readonly bus: Bus,
    private readonly log: Log,
    settings: Settings,
  ) {
    this.days = settings.read(forgettingSettings).forgetNamesAfterDays;
  }

  async onApplicationBootstrap(): Promise<void> {
    const { days } = this;
    if (days === undefined) return;
    this.rounds = new Repeating('Forgetting old names', ROUND_MS, this.log, async () => {
      const limit = await ageLimit(this.database.reader(), 'scores', days);
      if (limit === undefined) throw new Error("The clock is years ahead of the scores. Check the machine's date");
      await this.forgetInContests(limit);
      if ((await this.forgetInScores(limit)) || (await this.forgetInAudit(limit))) void this.rounds?.run();
    });
    await this.rounds.run();
  }

  async onModuleDestroy(): Promise<void> {
    await this.rounds?.stop();
  }

  /** Says whether there were any. */
  private async forgetInScores(limit: number): Promise<boolean> {
    const old = (db = this.database.reader<ScoreTables>()) =>
      db
        .selectFrom('scores')
        .selectAll()
        .where('player', 'is not', null)
        .where('at', '<', limit)
        .orderBy('at')
        .limit(ROWS_PER_STEP)
        .execute();
    if ((await old()).length === 0) return false;
    const games = await writing(this.database, async (transaction) => {
      const scores = await old(transaction.db);
      // As after a moderator's change, no browser is asked to name it again.
      await changeScores(transaction, scores, { player: null, moderated: 1 });
      return new Set(scores.map(({ game }) => game));
    });
    for (const game of games) this.bus.send('arcade/internal/scores-changed', { game });
    return true;
  }

  private async forgetInContests(limit: number): Promise<void> {
    const db = this.database.reader<ContestTables>();
    const old = db.selectFrom('contests').select('id').where('state', '=', 'finished').where('changed_at', '<', limit);
    const named = db.selectFrom('contest_entrants').select('contest').where('player', 'is not', null);
    if (!(await named.where('contest', 'in', old).limit(1).executeTakeFirst())) return;
    const entrants = this.database.writer<ContestTables>().updateTable('contest_entrants');
    await entrants.set({ player: null }).where('contest', 'in', old).execute();
  }

  private async forgetInAudit(limit: number): Promise<boolean> {
    const entries = this.database.reader<AccessTables>().selectFrom('audit').select('id').limit(ROWS_PER_STEP);
    const old = await entries.where('has_player', '=', sql.lit(1)).where('at', '<', limit).execute();
    if (old.length === 0) return false;
    const ids = old.map(({ id }) => id);
    await writing(this.database, ({ db }) => this.audit.erase(db, ids, (field) => field === 'player'));
    return true;
  }
}
