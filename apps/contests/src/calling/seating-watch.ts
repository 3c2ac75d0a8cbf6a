import type { MatchReport } from '@arcade/service';
import type { ContestResult } from '@arcade/service/contests';

/** Reports come every 2 s at least. A longer gap is an outage, which counts against no player and no box. */
const LONGEST_GAP_MS = 3000;

/** What is known of one of a contest's seatings. Its moments are by `performance.now()`. */
export interface Sighting {
  firstSeenAt: number;
  report?: MatchReport;
  heardAt?: number;
  /** How long its boxes have been seen to show their call. */
  shownMs: number;
  /** How long one of them has now been seen to be away. */
  awayMs: number;
  result?: ContestResult;
  endedAt?: number;
}

/** Follows the contests' seatings. None of this is stored, so after a restart each call has its whole time again. */
export class SeatingWatch {
  private readonly sightings = new Map<string, Sighting>();

  of(id: string, now: number): Sighting {
    const sighting = this.sightings.get(id) ?? { firstSeenAt: now, shownMs: 0, awayMs: 0 };
    this.sightings.set(id, sighting);
    return sighting;
  }

  /** Says whether it has news that cannot wait: a press, or an end. */
  hear(report: MatchReport, now: number): boolean {
    const sighting = this.of(report.matchId, now);
    const { report: last, heardAt = -Infinity } = sighting;
    const gapMs = now - heardAt <= LONGEST_GAP_MS ? now - heardAt : 0;
    if (last?.away?.length === 0) sighting.shownMs += gapMs;
    sighting.awayMs = last?.away?.length && report.away?.length ? sighting.awayMs + gapMs : 0;
    Object.assign(sighting, { report, heardAt: now });
    if (report.phase === 'over') sighting.endedAt ??= now;
    return (report.ready?.length ?? 0) > (last?.ready?.length ?? 0) || (report.phase === 'over' && !report.isRecorded);
  }

  noteResult(matchId: string, result: ContestResult, now: number): void {
    const sighting = this.of(matchId, now);
    sighting.result = result;
    sighting.endedAt ??= now;
  }

  keepOnly(isWanted: (id: string) => boolean): void {
    for (const id of this.sightings.keys()) if (!isWanted(id)) this.sightings.delete(id);
  }
}
