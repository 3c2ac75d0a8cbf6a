import type { AlertEvent, MatchEvent } from '@arcade/protocol';
import { Recent } from '../recent';
import { countError, type Sink } from './sink';
import { type Boxes, pooled, subjectOf } from './subject';

const REMEMBERED_EVENTS = 5000;

/** Finished matches and alerts, each counted once even if it is announced again. */
export class Events {
  private readonly heard = new Recent(REMEMBERED_EVENTS);

  constructor(
    private readonly boxes: Boxes,
    private readonly sink: Sink,
  ) {}

  /** The player's name is left out: the operator can change or hide it on the scoreboard, but not here. */
  hearMatch({ matchId, seat, box, site, game, variant, source, score, durationMs, at }: MatchEvent): void {
    if (!this.heard.add(`${matchId}/${seat}`)) return;
    const { rollups, influx } = this.sink;
    const subject = pooled({ box, site, game, source });
    const timestamp = Date.parse(at);
    rollups.countAt(site, 'plays', game, timestamp);
    rollups.countByBox('box-plays', subject.box, timestamp);
    rollups.addToDay(subject, timestamp, { plays: 1, playMs: durationMs });
    const fields = { score, duration_ms: durationMs, seat, match_id: matchId };
    influx?.write({ measurement: 'match', tags: { ...subject, variant }, fields, timestamp });
  }

  hearAlert({ id, box, kind, message, open, at }: AlertEvent): void {
    if (!this.heard.add(`${id}/${open}/${at}`)) return;
    const subject = subjectOf(this.boxes, box);
    const timestamp = Date.parse(at);
    if (open) countError(this.sink, subject, 'alert', timestamp);
    const fields = { open: Number(open), message };
    this.sink.influx?.write({ measurement: 'alert', tags: { ...subject, kind }, fields, timestamp });
  }
}
