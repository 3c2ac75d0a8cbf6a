import { AUDIT_AREAS, type AuditPage, type AuditQuery } from '@arcade/protocol/http/audit';
import { type AccessTables, asLines, Database, entryOf, Log, Repeating, Settings } from '@arcade/service';
import { ageLimit } from '@arcade/service/database/ageing';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { sql } from 'kysely';
import { fleetSettings } from '../settings';

const PRUNE_EVERY_MS = 60_000;
const ROWS_PER_PRUNING = 1000;

/** Reads the audit log, and deletes its old entries. `Audit` writes it. */
@Injectable()
export class AuditLog implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly keptDays: number;
  private pruning: Repeating | undefined;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    settings: Settings,
  ) {
    this.keptDays = settings.read(fleetSettings).auditDays;
  }

  async onApplicationBootstrap(): Promise<void> {
    this.pruning = new Repeating('Pruning the audit log', PRUNE_EVERY_MS, this.log, () => this.prune());
    await this.pruning.run();
  }

  async onModuleDestroy(): Promise<void> {
    await this.pruning?.stop();
  }

  async page({ key, action, subject, from, to, after, limit }: AuditQuery): Promise<AuditPage> {
    let query = this.database.reader<AccessTables>().selectFrom('audit').selectAll();
    if (key) query = query.where((row) => row.or({ key_name: key, key_id: key }));
    if (action)
      query = query.where(sql`action`, 'like', AUDIT_AREAS.some((area) => area === action) ? `${action}.%` : action);
    // LIKE would take a site's % for a wildcard, and the two databases have no function in common that finds a text.
    if (subject) query = query.where(sql<boolean>`replace(terms, ${asLines([subject]).toLowerCase()}, '') <> terms`);
    if (from) query = query.where('at', '>=', Date.parse(from));
    if (to) query = query.where('at', '<', Date.parse(to));
    if (after) query = query.where('id', '<', after);
    const rows = await query
      .orderBy('id', 'desc')
      .limit(limit + 1)
      .execute();
    const entries = rows.slice(0, limit).map(entryOf);
    return { entries, next: rows.length > limit ? (entries.at(-1)?.id ?? null) : null, keptDays: this.keptDays };
  }

  private async prune(): Promise<void> {
    const reader = this.database.reader<AccessTables>();
    const limit = (await ageLimit(reader, 'audit', this.keptDays)) ?? 0;
    const old = await reader.selectFrom('audit').select('id').where('at', '<', limit).limit(ROWS_PER_PRUNING).execute();
    if (old.length === 0) return;
    await this.database
      .writer<AccessTables>()
      .deleteFrom('audit')
      .where(
        'id',
        'in',
        old.map(({ id }) => id),
      )
      .execute();
    void this.pruning?.run();
  }
}
