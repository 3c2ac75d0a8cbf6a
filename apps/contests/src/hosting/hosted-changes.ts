import { coversSite } from '@arcade/protocol';
import type { Principal } from '@arcade/protocol/http/keys';
import { Audit, type Change, Registry } from '@arcade/service';
import { isElsewhere } from '@arcade/service/access/reach';
import { Injectable } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { ContestStore, noSuchContest } from '../storage/contest-store';
import type { Draft } from '../storage/draft';
import type { StoredContest } from '../storage/stored-contest';
import type { Tables } from '../storage/tables';

/** What a key does to a contest is kept to its sites, and goes in the audit log with the change. */
@Injectable()
export class HostedChanges {
  constructor(
    private readonly store: ContestStore,
    private readonly registry: Registry,
    private readonly audit: Audit,
  ) {}

  /** To a key that is kept to some sites, a contest with a box of another does not exist. */
  isSeenBy(by: Principal, { site, settings }: Pick<StoredContest, 'site' | 'settings'>): boolean {
    return coversSite(by, site) && !settings.boxes.some((box) => isElsewhere(this.registry, by, box));
  }

  checkSeenBy(by: Principal, contest: StoredContest): StoredContest {
    if (!this.isSeenBy(by, contest)) throw noSuchContest(contest.id);
    return contest;
  }

  /** @param work Gives what to record, or nothing if it has changed nothing. */
  make(
    by: Principal,
    contest: string | StoredContest,
    work: (draft: Draft, db: Kysely<Tables>) => Change | undefined | Promise<Change | undefined>,
  ): Promise<StoredContest> {
    return this.store.change(contest, async (draft, db) => {
      this.checkSeenBy(by, draft.contest);
      const change = await work(draft, db);
      if (change) await this.record(db, by, draft.contest, change);
      return draft.contest;
    });
  }

  record(db: Kysely<Tables>, by: Principal, { id, site }: StoredContest, change: Change): Promise<void> {
    return this.audit.record(db, by, { ...change, subjects: [id, ...(change.subjects ?? [])], sites: [site] });
  }
}
