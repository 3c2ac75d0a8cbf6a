import { Bus, Log, type MatchReport, Registry, Repeating, type Seating } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { roomOf } from './room-seatings';
import { RoomStore } from './room-store';
import { forgetMatch } from './stored-rooms';

const RETRY_MS = 1000;
/** Reports come every 2 s. Without one for this long, the match's replica has gone and the match stands still. */
const SILENT_MS = 5000;

/** Hears how rooms' matches stand, and notes how each has ended. */
@Injectable()
export class MatchReports implements OnApplicationBootstrap, OnModuleDestroy {
  /** By the match's id. `heardAt` is by `performance.now()`. */
  private readonly latest = new Map<string, { report: MatchReport; heardAt: number }>();
  private readonly listeners: ((room: string) => void)[] = [];
  private noting: Repeating | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly store: RoomStore,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.noting = new Repeating("Noting the ends of rooms' matches", RETRY_MS, this.log, () => this.noteOutcomes());
    this.bus.on('arcade/internal/match-report', (report) => this.hear(report));
  }

  async onModuleDestroy(): Promise<void> {
    await this.noting?.stop();
  }

  onReport(listener: (room: string) => void): void {
    this.listeners.push(listener);
  }

  /** As it stands at this moment. */
  of({ matchId = '' }: Seating): MatchReport | undefined {
    const heard = this.latest.get(matchId);
    if (heard?.report.phase !== 'playing') return heard?.report;
    const sinceMs = Math.round(performance.now() - heard.heardAt);
    return sinceMs > SILENT_MS
      ? { ...heard.report, phase: 'waiting' }
      : { ...heard.report, at: heard.report.at + sinceMs };
  }

  private hear(report: MatchReport): void {
    const seating = this.registry.temporarySeatings().find(({ matchId }) => matchId === report.matchId);
    const room = roomOf(seating);
    if (!room || seating?.outcome) return;
    if (this.latest.get(report.matchId)?.report.scores.join() !== report.scores.join()) this.store.touch(room);
    this.latest.set(report.matchId, { report, heardAt: performance.now() });
    if (report.phase === 'over') void this.noting?.run();
    else for (const listener of this.listeners) listener(room);
  }

  private async noteOutcomes(): Promise<void> {
    const inPlay = (matchId: string): Seating | undefined =>
      this.registry.temporarySeatings().find((seating) => seating.matchId === matchId && !seating.outcome);
    for (const [matchId, { report }] of this.latest) {
      if (!inPlay(matchId)) this.latest.delete(matchId);
      else if (report.phase === 'over') {
        const { scores, places, isRecorded } = report;
        await this.registry.change(async (edit) => {
          const seating = inPlay(matchId);
          if (seating) edit.putSeating({ ...seating, outcome: { scores, places, isRecorded } });
          if (!isRecorded) await forgetMatch(edit.transaction(), matchId);
        });
      }
    }
  }
}
