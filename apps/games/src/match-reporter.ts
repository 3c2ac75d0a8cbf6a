import type { Bus, MatchReport } from '@arcade/service';

const REPEAT_EVERY_MS = 2000;
/** A contest counts a call's time only by its reports, so that no outage makes anyone a no-show. */
const REPEAT_CALL_EVERY_MS = 500;

/** Sends one match's reports: each that is news, and the last again now and then, since the bus may lose any. */
export class MatchReporter {
  private last: { report: MatchReport; content: string; madeAt: number } | undefined;
  private sentAt = -Infinity;

  constructor(private readonly bus: Bus) {}

  take(report: MatchReport, now: number): void {
    const content = JSON.stringify({ ...report, at: 0 });
    if (content === this.last?.content) return;
    this.last = { report, content, madeAt: now };
    this.send(now);
  }

  repeatIfDue(now: number): void {
    const isCall = this.last?.report.phase === 'waiting' && this.last.report.ready !== undefined;
    if (now >= this.sentAt + (isCall ? REPEAT_CALL_EVERY_MS : REPEAT_EVERY_MS)) this.send(now);
  }

  private send(now: number): void {
    if (!this.last) return;
    const { report, madeAt } = this.last;
    this.sentAt = now;
    this.bus.send('arcade/internal/match-report', {
      ...report,
      at: report.at + (report.phase === 'playing' ? now - madeAt : 0),
    });
  }
}
